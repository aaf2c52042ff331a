//go:build marshalbench_easyjson

package ethrpc

import "github.com/mailru/easyjson/jwriter"

// MarshalEasyJSON implements easyjson.Marshaler.
func (u Uint64) MarshalEasyJSON(w *jwriter.Writer) {
	w.Buffer.Buf = u.appendJSON(chunk(w, uint64Bytes))
}

// MarshalEasyJSON implements easyjson.Marshaler.
func (q Quantity) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = q.appendJSON(chunk(w, len(q))) }

// MarshalEasyJSON implements easyjson.Marshaler.
func (n Nonce) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = n.appendJSON(chunk(w, len(n))) }

// MarshalEasyJSON implements easyjson.Marshaler.
func (a Address) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = a.appendJSON(chunk(w, len(a))) }

// MarshalEasyJSON implements easyjson.Marshaler.
func (h Hash) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = h.appendJSON(chunk(w, len(h))) }

// MarshalEasyJSON implements easyjson.Marshaler.
func (b Bloom) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = b.appendJSON(chunk(w, len(b))) }

// MarshalEasyJSON implements easyjson.Marshaler.
func (b Bytes) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = b.appendJSON(chunk(w, len(b))) }

// chunk returns the writer's current chunk, with room for the encoding of n
// bytes. Letting append grow it instead would bypass easyjson's pool.
func chunk(w *jwriter.Writer, n int) []byte {
	w.Buffer.EnsureSpace(encodedLen(n))
	return w.Buffer.Buf
}
