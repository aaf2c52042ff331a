package wire

import (
	"encoding/binary"
	"errors"
	"unicode/utf8"
)

// An audit has hundreds of thousands of replies with nothing but outcomes, so these have
// a header that is quicker to read than JSON. It starts with outcomesMark. Each outcome
// follows as a byte of flags, and then its texts with their lengths.
const outcomesMark = 0

var errOutcomeCutOff = errors.New("an outcome is cut off")

// flags returns the booleans of an outcome, in the order of their bits.
func (o *Outcome) flags() [6]*bool {
	return [...]*bool{&o.Failed, &o.Panicked, &o.Opaque, &o.Maps, &o.Error.Wrapped, &o.Error.OwnType}
}

// texts returns the strings of an outcome, in the order in which they are sent.
func (o *Outcome) texts() [7]*string {
	return [...]*string{(*string)(&o.Step), &o.Message, &o.Path, &o.Error.Name, &o.Error.Type, &o.Error.Fields, &o.Error.PassedOn}
}

// SendOutcomes writes a [Reply] that has only outcomes, with their data as blobs.
func (c *Conn) SendOutcomes(outcomes []Outcome) error {
	const usualSize = 256
	head := append(make([]byte, 0, usualSize), outcomesMark)
	blobs := make([][]byte, len(outcomes))
	for i := range outcomes {
		head = appendOutcome(head, &outcomes[i])
		blobs[i] = outcomes[i].Data
	}
	return c.sendParts(head, blobs)
}

func appendOutcome(head []byte, o *Outcome) []byte {
	var bits byte
	for i, isSet := range o.flags() {
		if *isSet {
			bits |= 1 << i
		}
	}
	head = append(head, bits)
	for _, text := range o.texts() {
		valid := *text
		if !utf8.ValidString(valid) {
			valid = string([]rune(valid)) // as in JSON, each byte that is not UTF-8 becomes U+FFFD
		}
		head = binary.AppendUvarint(head, uint64(len(valid)))
		head = append(head, valid...)
	}
	return head
}

// parseOutcomes reads what follows outcomesMark in a header.
func parseOutcomes(head []byte) ([]Outcome, error) {
	var outcomes []Outcome
	for len(head) > 0 {
		var o Outcome
		for i, isSet := range o.flags() {
			*isSet = head[0]&(1<<i) != 0
		}
		head = head[1:]
		for _, text := range o.texts() {
			length, size := binary.Uvarint(head)
			if size <= 0 || length > uint64(len(head)-size) {
				return nil, errOutcomeCutOff
			}
			head = head[size:]
			*text = string(head[:length])
			head = head[length:]
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, nil
}
