package ethrpc

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
)

// These unmarshalers follow the convention of encoding/json: null leaves the value unchanged.

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (u *Uint64) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	var b [uint64Bytes]byte
	if err := decodeNumber(b[:], data); err != nil {
		return wrapInvalid("Uint64", err)
	}
	*u = Uint64(binary.BigEndian.Uint64(b[:]))
	return nil
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (q *Quantity) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	return wrapInvalid("Quantity", decodeNumber(q[:], data))
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (n *Nonce) UnmarshalJSON(data []byte) error {
	return wrapInvalid("Nonce", decodeFixed(n[:], data))
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (a *Address) UnmarshalJSON(data []byte) error {
	return wrapInvalid("Address", decodeFixed(a[:], data))
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (h *Hash) UnmarshalJSON(data []byte) error { return wrapInvalid("Hash", decodeFixed(h[:], data)) }

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (b *Bloom) UnmarshalJSON(data []byte) error {
	return wrapInvalid("Bloom", decodeFixed(b[:], data))
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (b *Bytes) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	digits, err := hexDigits(data)
	if err != nil {
		return wrapInvalid("Bytes", err)
	}
	*b = make(Bytes, hex.DecodedLen(len(digits)))
	_, err = hex.Decode(*b, digits)
	return wrapInvalid("Bytes", err)
}

// decodeFixed decodes a scalar of exactly len(dst) bytes into dst.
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
	// With an odd number of digits, the first digit is a byte by itself.
	if len(digits)%2 == 1 {
		if _, err := hex.Decode(dst[start-1:], []byte{'0', digits[0]}); err != nil {
			return err
		}
		digits = digits[1:]
	}
	_, err = hex.Decode(dst[start:], digits)
	return err
}

// hexDigits returns the text between "0x and the closing quote. It does not decode
// escapes. Ethereum nodes never write them, and they are rejected as invalid digits.
func hexDigits(data []byte) ([]byte, error) {
	rest, opened := bytes.CutPrefix(data, []byte(hexPrefix))
	digits, closed := bytes.CutSuffix(rest, []byte(`"`))
	if !opened || !closed {
		return nil, errors.New("not a string that starts with 0x")
	}
	return digits, nil
}

func isNull(data []byte) bool { return string(data) == "null" }

// wrapInvalid adds the name of the scalar's type to err. It returns nil if err is nil.
func wrapInvalid(scalar string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("ethrpc: invalid %s: %w", scalar, err)
}
