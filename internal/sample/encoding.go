package sample

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

const utf8Mark = "\xef\xbb\xbf"

// toUTF8 undoes what Windows tools do to text: a byte order mark, and UTF-16.
// Other bytes stay as they are, valid or not, since libraries differ on them.
func toUTF8(data []byte) ([]byte, error) {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	switch {
	case starts("\xff\xfe\x00\x00") || starts("\x00\x00\xfe\xff"):
		return nil, damage("it is UTF-32; save it as UTF-8")
	case starts("PK\x03\x04") || starts("\x28\xb5\x2f\xfd") || starts("\xfd7zXZ") || starts("BZh"):
		return nil, damage("it is compressed, and not with gzip; unpack it, or pipe it in and give - as the sample")
	case starts("\xff\xfe"):
		return fromUTF16(data[2:], binary.LittleEndian)
	case starts("\xfe\xff"):
		return fromUTF16(data[2:], binary.BigEndian)
	// JSON starts with ASCII, and has no zero bytes.
	case len(data) > 1 && data[0] != 0 && data[1] == 0:
		return fromUTF16(data, binary.LittleEndian)
	case len(data) > 1 && data[0] == 0 && data[1] != 0:
		return fromUTF16(data, binary.BigEndian)
	}
	return bytes.TrimPrefix(data, []byte(utf8Mark)), nil
}

func fromUTF16(data []byte, order binary.ByteOrder) ([]byte, error) {
	if len(data)%2 != 0 {
		return nil, damage("it is UTF-16, but cut off inside a character; copy it again")
	}
	text := make([]byte, 0, len(data)/2)
	for len(data) > 0 {
		r := rune(order.Uint16(data))
		if data = data[2:]; utf16.IsSurrogate(r) && len(data) > 0 {
			if pair := utf16.DecodeRune(r, rune(order.Uint16(data))); pair != utf8.RuneError {
				r, data = pair, data[2:]
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return text, nil
}
