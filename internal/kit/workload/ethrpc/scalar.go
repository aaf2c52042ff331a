package ethrpc

import (
	"bytes"
	"encoding/hex"
	"strconv"
)

// In JSON, each scalar is a string of "0x" and hex digits. A number has no leading
// zeros. A sequence of bytes has two digits for each byte.
type (
	// A Uint64 is a number of up to 64 bits.
	Uint64 uint64
	// A Quantity is a number of up to 256 bits, most significant byte first.
	Quantity [32]byte
	// A Nonce is a block's proof of work.
	Nonce [8]byte
	// An Address names an account.
	Address [20]byte
	// A Hash is a Keccak-256 digest.
	Hash [32]byte
	// A Bloom is a filter over the addresses and topics of logs.
	Bloom [256]byte
	// Bytes is data of any length.
	Bytes []byte
)

// hexPrefix starts every scalar.
const hexPrefix = `"0x`

// MarshalJSON and all the hooks call appendJSON, so that they differ only in which
// buffer they write to.

func (u Uint64) appendJSON(dst []byte) []byte {
	return append(strconv.AppendUint(append(dst, hexPrefix...), uint64(u), 16), '"')
}

func (q *Quantity) appendJSON(dst []byte) []byte {
	// Drop the leading zero bytes, but never the last byte: zero is written 0x0.
	rest := q[len(q)-1-len(bytes.TrimLeft(q[:len(q)-1], "\x00")):]
	// The first byte is written as a number, so that it has no leading zero.
	dst = strconv.AppendUint(append(dst, hexPrefix...), uint64(rest[0]), 16)
	return append(hex.AppendEncode(dst, rest[1:]), '"')
}

func (n *Nonce) appendJSON(dst []byte) []byte   { return appendBytes(dst, n[:]) }
func (a *Address) appendJSON(dst []byte) []byte { return appendBytes(dst, a[:]) }
func (h *Hash) appendJSON(dst []byte) []byte    { return appendBytes(dst, h[:]) }
func (b *Bloom) appendJSON(dst []byte) []byte   { return appendBytes(dst, b[:]) }
func (b Bytes) appendJSON(dst []byte) []byte    { return appendBytes(dst, b) }

// MarshalJSON implements [encoding/json.Marshaler].
func (u Uint64) MarshalJSON() ([]byte, error) { return u.appendJSON(newBuffer(uint64Bytes)), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (q Quantity) MarshalJSON() ([]byte, error) { return q.appendJSON(newBuffer(len(q))), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (n Nonce) MarshalJSON() ([]byte, error) { return n.appendJSON(newBuffer(len(n))), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (a Address) MarshalJSON() ([]byte, error) { return a.appendJSON(newBuffer(len(a))), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (h Hash) MarshalJSON() ([]byte, error) { return h.appendJSON(newBuffer(len(h))), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (b Bloom) MarshalJSON() ([]byte, error) { return b.appendJSON(newBuffer(len(b))), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (b Bytes) MarshalJSON() ([]byte, error) { return b.appendJSON(newBuffer(len(b))), nil }

const uint64Bytes = 8

// newBuffer returns an empty slice with room for the JSON of an n-byte scalar.
func newBuffer(n int) []byte { return make([]byte, 0, encodedLen(n)) }

// encodedLen returns the maximum length of the JSON of an n-byte scalar.
func encodedLen(n int) int { return len(hexPrefix) + hex.EncodedLen(n) + len(`"`) }

func appendBytes(dst, b []byte) []byte {
	return append(hex.AppendEncode(append(dst, hexPrefix...), b), '"')
}
