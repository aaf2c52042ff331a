//go:build marshalbench_easyjson

package ethrpc

import "github.com/mailru/easyjson/jwriter"

// MarshalEasyJSON implements easyjson.Marshaler.
func (u Uint64) MarshalEasyJSON(w *jwriter.Writer) {
	w.Buffer.Buf = u.appendJSON(reserve(w, uint64Bytes))
}

// MarshalEasyJSON implements easyjson.Marshaler.
func (q Quantity) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = q.appendJSON(reserve(w, len(q))) }

// MarshalEasyJSON implements easyjson.Marshaler.
func (n Nonce) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = n.appendJSON(reserve(w, len(n))) }

// MarshalEasyJSON implements easyjson.Marshaler.
func (a Address) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = a.appendJSON(reserve(w, len(a))) }

// MarshalEasyJSON implements easyjson.Marshaler.
func (h Hash) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = h.appendJSON(reserve(w, len(h))) }

// MarshalEasyJSON implements easyjson.Marshaler.
func (b Bloom) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = b.appendJSON(reserve(w, len(b))) }

// MarshalEasyJSON implements easyjson.Marshaler.
func (b Bytes) MarshalEasyJSON(w *jwriter.Writer) { w.Buffer.Buf = b.appendJSON(reserve(w, len(b))) }

// reserve returns the writer's current buffer, with room for the JSON of an n-byte
// scalar. If append had to grow the buffer, it would bypass easyjson's pool of buffers.
func reserve(w *jwriter.Writer, n int) []byte {
	w.Buffer.EnsureSpace(encodedLen(n))
	return w.Buffer.Buf
}
