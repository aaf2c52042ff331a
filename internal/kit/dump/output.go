package dump

import (
	"encoding/binary"
	"slices"
)

// An output is a dump while it is written.
//
// Most dumps are made only to see that a value has not changed. So an output can follow a known
// dump: for as long as the two agree, it compares and writes nothing. It copies what it has
// passed at the first difference, and writes from there on.
type output struct {
	// buffer is the memory that is written to. It is empty while known is followed.
	buffer []byte
	// known is the dump that is followed, up to the offset agreed. It is nil after a difference.
	known  Node
	agreed int
}

// reset starts a dump, which follows known unless that is nil.
func (o *output) reset(known Node) {
	*o = output{buffer: o.buffer[:0], known: known}
}

// bytes returns what has been written.
func (o *output) bytes() Node {
	if o.known != nil {
		return o.known[:o.agreed]
	}
	return o.buffer
}

// keep returns the finished dump in memory that no later one overwrites.
func (o *output) keep() Node {
	const largestCopied = 1 << 20
	switch {
	case o.known != nil:
		return o.known
	case len(o.buffer) <= largestCopied:
		return slices.Clone(o.buffer)
	}
	kept := o.buffer
	*o = output{known: kept, agreed: len(kept)}
	return kept
}

// reserve stops following the known dump, and makes room for size more bytes.
func (o *output) reserve(size int) {
	if o.known != nil {
		// The rest is likely to be about as long as that of the known dump.
		o.buffer = slices.Grow(o.buffer, len(o.known)+len(o.known)/8)
		o.buffer = append(o.buffer, o.known[:o.agreed]...)
		o.known = nil
	}
	// The small steps in which append grows a large slice would copy it many times.
	if cap(o.buffer)-len(o.buffer) < size {
		grown := make([]byte, len(o.buffer), 2*cap(o.buffer)+size)
		copy(grown, o.buffer)
		o.buffer = grown
	}
}

// ahead returns the next bytes of the known dump, or nil if it does not have so many.
func (o *output) ahead(size int) Node {
	if o.agreed+size > len(o.known) {
		return nil
	}
	return o.known[o.agreed : o.agreed+size]
}

// write adds finished nodes.
func (o *output) write(nodes []byte) {
	if string(o.ahead(len(nodes))) == string(nodes) {
		o.agreed += len(nodes)
		return
	}
	o.reserve(len(nodes))
	o.buffer = append(o.buffer, nodes...)
}

// writeNode adds a node whose payload is at hand.
func writeNode[Payload string | []byte](o *output, kind Kind, payload Payload) {
	size := headerSize + len(payload)
	next := o.ahead(size)
	if next != nil && next.Kind() == kind && next.payloadSize() == len(payload) && string(next[headerSize:]) == string(payload) {
		o.agreed += size
		return
	}
	o.reserve(size)
	o.buffer = append(o.buffer, byte(kind))
	o.buffer = binary.LittleEndian.AppendUint32(o.buffer, uint32(len(payload)))
	o.buffer = append(o.buffer, payload...)
}

// open writes the header of a node, and returns where its payload starts.
func (o *output) open(kind Kind) (start int) {
	next := o.ahead(headerSize)
	if next != nil && next.Kind() == kind {
		o.agreed += headerSize
		return o.agreed
	}
	o.reserve(headerSize)
	o.buffer = append(o.buffer, byte(kind), 0, 0, 0, 0)
	return len(o.buffer)
}

// close writes the length of a node's payload into its header.
func (o *output) close(start int) {
	if o.known != nil && o.known[start-headerSize:].payloadSize() == o.agreed-start {
		return
	}
	o.reserve(0)
	binary.LittleEndian.PutUint32(o.buffer[start-4:], uint32(len(o.buffer)-start))
}
