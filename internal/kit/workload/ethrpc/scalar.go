package ethrpc

import (
	"bytes"
	"encoding/hex"
	"strconv"
)

// The scalars are JSON strings of 0x and hex digits. Numbers have no leading
// zeros, and bytes have two digits each.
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

// prefix starts every scalar.
const prefix = `"0x`

// MarshalJSON and every hook write through appendJSON, so that they differ only
// in where the bytes go.

func (u Uint64) appendJSON(dst []byte) []byte {
	return append(strconv.AppendUint(append(dst, prefix...), uint64(u), 16), '"')
}

func (q *Quantity) appendJSON(dst []byte) []byte {
	// The last byte stays, since zero is written 0x0.
	rest := q[len(q)-1-len(bytes.TrimLeft(q[:len(q)-1], "\x00")):]
	// The first byte may take one digit only.
	dst = strconv.AppendUint(append(dst, prefix...), uint64(rest[0]), 16)
	return append(hex.AppendEncode(dst, rest[1:]), '"')
}

func (n *Nonce) appendJSON(dst []byte) []byte   { return appendBytes(dst, n[:]) }
func (a *Address) appendJSON(dst []byte) []byte { return appendBytes(dst, a[:]) }
func (h *Hash) appendJSON(dst []byte) []byte    { return appendBytes(dst, h[:]) }
func (b *Bloom) appendJSON(dst []byte) []byte   { return appendBytes(dst, b[:]) }
func (b Bytes) appendJSON(dst []byte) []byte    { return appendBytes(dst, b) }

// MarshalJSON implements [encoding/json.Marshaler].
func (u Uint64) MarshalJSON() ([]byte, error) { return u.appendJSON(buffer(uint64Bytes)), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (q Quantity) MarshalJSON() ([]byte, error) { return q.appendJSON(buffer(len(q))), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (n Nonce) MarshalJSON() ([]byte, error) { return n.appendJSON(buffer(len(n))), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (a Address) MarshalJSON() ([]byte, error) { return a.appendJSON(buffer(len(a))), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (h Hash) MarshalJSON() ([]byte, error) { return h.appendJSON(buffer(len(h))), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (b Bloom) MarshalJSON() ([]byte, error) { return b.appendJSON(buffer(len(b))), nil }

// MarshalJSON implements [encoding/json.Marshaler].
func (b Bytes) MarshalJSON() ([]byte, error) { return b.appendJSON(buffer(len(b))), nil }

const uint64Bytes = 8

// buffer returns room for the encoding of n bytes.
func buffer(n int) []byte { return make([]byte, 0, encodedLen(n)) }

// encodedLen returns the most that n bytes take as JSON.
func encodedLen(n int) int { return len(prefix) + hex.EncodedLen(n) + len(`"`) }

func appendBytes(dst, b []byte) []byte {
	return append(hex.AppendEncode(append(dst, prefix...), b), '"')
}
