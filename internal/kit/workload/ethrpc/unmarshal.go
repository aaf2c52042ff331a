package ethrpc

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
)

// By encoding/json's convention, null leaves a scalar as it is.

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (u *Uint64) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	var b [uint64Bytes]byte
	if err := decodeNumber(b[:], data); err != nil {
		return invalid("Uint64", err)
	}
	*u = Uint64(binary.BigEndian.Uint64(b[:]))
	return nil
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (q *Quantity) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	return invalid("Quantity", decodeNumber(q[:], data))
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (n *Nonce) UnmarshalJSON(data []byte) error { return invalid("Nonce", decodeFixed(n[:], data)) }

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (a *Address) UnmarshalJSON(data []byte) error {
	return invalid("Address", decodeFixed(a[:], data))
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (h *Hash) UnmarshalJSON(data []byte) error { return invalid("Hash", decodeFixed(h[:], data)) }

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (b *Bloom) UnmarshalJSON(data []byte) error { return invalid("Bloom", decodeFixed(b[:], data)) }

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (b *Bytes) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	digits, err := hexDigits(data)
	if err != nil {
		return invalid("Bytes", err)
	}
	*b = make(Bytes, hex.DecodedLen(len(digits)))
	_, err = hex.Decode(*b, digits)
	return invalid("Bytes", err)
}

// decodeFixed decodes exactly len(dst) bytes.
func decodeFixed(dst, data []byte) error {
	if isNull(data) {
		return nil
	}
	digits, err := hexDigits(data)
	if err != nil {
		return err
	}
	if want := hex.EncodedLen(len(dst)); len(digits) != want {
		return fmt.Errorf("%d digits, want %d", len(digits), want)
	}
	_, err = hex.Decode(dst, digits)
	return err
}

// decodeNumber decodes a number into dst, most significant byte first.
func decodeNumber(dst, data []byte) error {
	digits, err := hexDigits(data)
	switch {
	case err != nil:
		return err
	case len(digits) == 0:
		return errors.New("no digits")
	case len(digits) > 1 && digits[0] == '0':
		return errors.New("leading zero")
	case len(digits) > hex.EncodedLen(len(dst)):
		return fmt.Errorf("more than %d bits", 8*len(dst))
	}
	clear(dst)
	start := len(dst) - len(digits)/2
	if len(digits)%2 == 1 {
		if _, err := hex.Decode(dst[start-1:], []byte{'0', digits[0]}); err != nil {
			return err
		}
		digits = digits[1:]
	}
	_, err = hex.Decode(dst[start:], digits)
	return err
}

// hexDigits returns what is between "0x and the closing quote. Escapes are not
// undone: no node writes them, and they fail as bad digits.
func hexDigits(data []byte) ([]byte, error) {
	rest, opened := bytes.CutPrefix(data, []byte(prefix))
	digits, closed := bytes.CutSuffix(rest, []byte(`"`))
	if !opened || !closed {
		return nil, errors.New("not a string that starts with 0x")
	}
	return digits, nil
}

func isNull(data []byte) bool { return string(data) == "null" }

// invalid adds the scalar's type to err, unless err is nil.
func invalid(scalar string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("ethrpc: invalid %s: %w", scalar, err)
}
