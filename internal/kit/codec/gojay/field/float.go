package field

import (
	"strconv"

	"github.com/francoispqt/gojay"
)

// DecodeFloat64 reads a number exactly. gojay's own arithmetic misrounds long
// numbers and exponents, and refuses large exponents.
func DecodeFloat64(dec *gojay.Decoder, v *float64) error { return decodeFloat(dec, v, 64) }

// DecodeFloat32 is [DecodeFloat64] for a float32.
func DecodeFloat32(dec *gojay.Decoder, v *float32) error { return decodeFloat(dec, v, 32) }

func decodeFloat[F float32 | float64](dec *gojay.Decoder, v *F, bits int) error {
	var text gojay.EmbeddedJSON
	if err := dec.EmbeddedJSON(&text); err != nil || string(text) == "null" {
		return err
	}
	f, err := strconv.ParseFloat(string(text), bits)
	if err != nil {
		return err
	}
	*v = F(f)
	return nil
}
