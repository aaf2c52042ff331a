// Package specimen has the types on which the command try probes a library.
//
// try has no target of the user's. What it needs to know hardly depends on one: which
// errors a library returns, how its streams end, how it indents, which tag options it
// honours. Each type here serves one such question, so that a library's trouble with
// one does not hide the answers to the others. Package reliance lists them.
package specimen

import (
	"encoding/json"
	"errors"
	"strconv"
	"time"
)

// A Record is ordinary data, for the probes of errors, streams, options and indenting.
type Record struct {
	Name  string          `json:"name"`
	Count int             `json:"count"`
	Ratio float64         `json:"ratio"`
	Parts []Part          `json:"parts"`
	ByKey map[string]Part `json:"by_key"`
	Extra any             `json:"extra"`
	Done  bool            `json:"done"`
}

// A Part gives a [Record] a second level. On its own, it is for the probes of prefixes and indents.
type Part struct {
	Size int `json:"size"`
}

// OmitZero has fields with the tag option omitzero.
type OmitZero struct {
	Count int       `json:"count,omitzero"`
	Part  Part      `json:"part,omitzero"`
	At    time.Time `json:"at,omitzero"`
}

// OmitEmptyScalars has the tag option omitempty on a number and a bool.
type OmitEmptyScalars struct {
	Count int  `json:"count,omitempty"`
	Done  bool `json:"done,omitempty"`
}

// OmitEmptyPointer has the tag option omitempty on a pointer, which may lead to an empty value.
type OmitEmptyPointer struct {
	Name *string `json:"name,omitempty"`
}

// Number is the one type of encoding/json that a library has to know by name.
type Number = json.Number

// Marshalers has fields whose own methods return errors.
type Marshalers struct {
	Level Level `json:"level"`
	Code  Code  `json:"code"`
}

// ErrInvalid is the sentinel that the marshalers here return.
var ErrInvalid = errors.New("invalid value")

// A Level is a number that is not negative.
type Level int

// MarshalJSON returns [ErrInvalid] for a negative level.
func (l Level) MarshalJSON() ([]byte, error) {
	if l < 0 {
		return nil, ErrInvalid
	}
	return strconv.AppendInt(nil, int64(l), 10), nil
}

// UnmarshalJSON returns [ErrInvalid] for anything but a level.
func (l *Level) UnmarshalJSON(data []byte) error {
	n, err := strconv.ParseUint(string(data), 10, 31)
	if err != nil {
		return ErrInvalid
	}
	*l = Level(n)
	return nil
}

// A Code is a [Level] that JSON has in a string.
type Code int

// MarshalText returns [ErrInvalid] for a negative code.
func (c Code) MarshalText() ([]byte, error) { return Level(c).MarshalJSON() }

// UnmarshalText returns [ErrInvalid] for anything but a code.
func (c *Code) UnmarshalText(text []byte) error { return (*Level)(c).UnmarshalJSON(text) }
