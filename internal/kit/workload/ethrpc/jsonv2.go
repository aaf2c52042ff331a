//go:build marshalbench_jsonv2

package ethrpc

// MarshalJSONTo implements json/v2's MarshalerTo.
func (u Uint64) MarshalJSONTo(enc *textEncoder) error {
	return enc.WriteValue(u.appendJSON(enc.AvailableBuffer()))
}

// MarshalJSONTo implements json/v2's MarshalerTo.
func (q Quantity) MarshalJSONTo(enc *textEncoder) error {
	return enc.WriteValue(q.appendJSON(enc.AvailableBuffer()))
}

// MarshalJSONTo implements json/v2's MarshalerTo.
func (n Nonce) MarshalJSONTo(enc *textEncoder) error {
	return enc.WriteValue(n.appendJSON(enc.AvailableBuffer()))
}

// MarshalJSONTo implements json/v2's MarshalerTo.
func (a Address) MarshalJSONTo(enc *textEncoder) error {
	return enc.WriteValue(a.appendJSON(enc.AvailableBuffer()))
}

// MarshalJSONTo implements json/v2's MarshalerTo.
func (h Hash) MarshalJSONTo(enc *textEncoder) error {
	return enc.WriteValue(h.appendJSON(enc.AvailableBuffer()))
}

// MarshalJSONTo implements json/v2's MarshalerTo.
func (b Bloom) MarshalJSONTo(enc *textEncoder) error {
	return enc.WriteValue(b.appendJSON(enc.AvailableBuffer()))
}

// MarshalJSONTo implements json/v2's MarshalerTo.
func (b Bytes) MarshalJSONTo(enc *textEncoder) error {
	return enc.WriteValue(b.appendJSON(enc.AvailableBuffer()))
}
