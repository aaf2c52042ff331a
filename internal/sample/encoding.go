package sample

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// The byte order marks that a text may start with.
const (
	utf8BOM    = "\xef\xbb\xbf"
	utf16LEBOM = "\xff\xfe"
	utf16BEBOM = "\xfe\xff"
	utf32LEBOM = "\xff\xfe\x00\x00"
	utf32BEBOM = "\x00\x00\xfe\xff"
)

// The first bytes of compressed files.
const (
	gzipMagic  = "\x1f\x8b"
	zipMagic   = "PK\x03\x04"
	zstdMagic  = "\x28\xb5\x2f\xfd"
	xzMagic    = "\xfd7zXZ"
	bzip2Magic = "BZh"
)

// A formatError is a fault in a sample's compression or text encoding.
type formatError string

func (e formatError) Error() string { return string(e) }

// toUTF8 removes a byte order mark and converts UTF-16, both of which Windows tools
// produce. It does not repair invalid UTF-8, because libraries differ on that.
func toUTF8(data []byte) ([]byte, error) {
	startsWith := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	switch {
	case startsWith(utf32LEBOM) || startsWith(utf32BEBOM):
		return nil, formatError("it is UTF-32; save it as UTF-8")
	case startsWith(zipMagic) || startsWith(zstdMagic) || startsWith(xzMagic) || startsWith(bzip2Magic):
		return nil, formatError("it is compressed, and not with gzip; unpack it, or pipe it in and give - as the sample")
	case startsWith(utf16LEBOM):
		return fromUTF16(data[len(utf16LEBOM):], binary.LittleEndian)
	case startsWith(utf16BEBOM):
		return fromUTF16(data[len(utf16BEBOM):], binary.BigEndian)

	// JSON starts with an ASCII character, so a zero among the first two bytes
	// means UTF-16 without a byte order mark.
	case len(data) > 1 && data[0] != 0 && data[1] == 0:
		return fromUTF16(data, binary.LittleEndian)
	case len(data) > 1 && data[0] == 0 && data[1] != 0:
		return fromUTF16(data, binary.BigEndian)
	}
	return bytes.TrimPrefix(data, []byte(utf8BOM)), nil
}

func fromUTF16(data []byte, order binary.ByteOrder) ([]byte, error) {
	if len(data)%2 != 0 {
		return nil, formatError("it is UTF-16, but cut off inside a character; copy it again")
	}
	text := make([]byte, 0, len(data)/2)
	for len(data) > 0 {
		r := rune(order.Uint16(data))
		data = data[2:]
		if utf16.IsSurrogate(r) && len(data) > 0 {
			if pair := utf16.DecodeRune(r, rune(order.Uint16(data))); pair != utf8.RuneError {
				r = pair
				data = data[2:]
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return text, nil
}
