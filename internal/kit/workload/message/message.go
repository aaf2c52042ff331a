// Package message has the workloads of small, flat messages, which compare JSON with
// protobuf. Each type has a hand-written codec for gojay.
package message

// Small is a command with two short strings.
type Small struct {
	Action string `json:"action,omitempty"`
	Key    string `json:"key,omitempty"`
}

// Medium is a record with a field of each scalar kind.
type Medium struct {
	Name   string  `json:"name,omitempty"`
	Age    int64   `json:"age,omitempty"`
	Height float32 `json:"height,omitempty"`
	Weight float64 `json:"weight,omitempty"`
	Alive  bool    `json:"alive,omitempty"`
	Desc   string  `json:"desc,omitempty"`
}

// Large is a record that is mostly one long string.
type Large struct {
	Name     string  `json:"name,omitempty"`
	Age      int64   `json:"age,omitempty"`
	Height   float32 `json:"height,omitempty"`
	Weight   float64 `json:"weight,omitempty"`
	Alive    bool    `json:"alive,omitempty"`
	Desc     string  `json:"desc,omitempty"`
	Nickname string  `json:"nickname,omitempty"`
	Num      int64   `json:"num,omitempty"`
	Flt      float32 `json:"flt,omitempty"`
	Data     string  `json:"data,omitempty"`
}
