//go:build marshalbench_jettison

package ethrpc

// AppendJSON implements jettison.AppendMarshaler.
func (u Uint64) AppendJSON(dst []byte) ([]byte, error) { return u.appendJSON(dst), nil }

// AppendJSON implements jettison.AppendMarshaler.
func (q Quantity) AppendJSON(dst []byte) ([]byte, error) { return q.appendJSON(dst), nil }

// AppendJSON implements jettison.AppendMarshaler.
func (n Nonce) AppendJSON(dst []byte) ([]byte, error) { return n.appendJSON(dst), nil }

// AppendJSON implements jettison.AppendMarshaler.
func (a Address) AppendJSON(dst []byte) ([]byte, error) { return a.appendJSON(dst), nil }

// AppendJSON implements jettison.AppendMarshaler.
func (h Hash) AppendJSON(dst []byte) ([]byte, error) { return h.appendJSON(dst), nil }

// AppendJSON implements jettison.AppendMarshaler.
func (b Bloom) AppendJSON(dst []byte) ([]byte, error) { return b.appendJSON(dst), nil }

// AppendJSON implements jettison.AppendMarshaler.
func (b Bytes) AppendJSON(dst []byte) ([]byte, error) { return b.appendJSON(dst), nil }
