package decide

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

// The first release stored an explanation with each finding, and no cause code.
// Files that users reviewed then must go on accepting the same findings, so this
// file and uncoded.json spell causes as that release did. Neither is ever
// reworded or extended: users read the sentences of package wording.

//go:embed uncoded.json
var uncodedJSON []byte

// uncodedWords are the pieces of the first release's explanations.
type uncodedWords struct {
	Clauses   map[cause.Code]string     `json:"clauses"`
	JSONTypes map[cause.JSONType]string `json:"json_types"`
	Families  map[family.Code]string    `json:"families"`
	Variants  map[family.Variant]string `json:"variants"`
}

func loadUncodedWords() uncodedWords {
	var words uncodedWords
	if err := json.Unmarshal(uncodedJSON, &words); err != nil {
		panic(err) // the file is embedded, and tested
	}
	return words
}

// isInFirstRelease reports whether a cause has only details that the first release's explanations spell.
func isInFirstRelease(c cause.Cause) bool { return c.Option == "" && c.Method == "" && !c.AfterError }

// explanation returns the explanation that the first release stored for a
// cause. For a cause that it did not know, it returns a text that it never stored.
func (words uncodedWords) explanation(c cause.Cause) string {
	clause, ok := words.Clauses[c.Code]
	if !ok {
		return string(c.Code)
	}
	wantType, gotType := c.WantType, c.GotType
	if c.Code == cause.OtherJSONType {
		wantType, gotType = words.JSONTypes[wantType], words.JSONTypes[gotType]
	}
	text := strings.NewReplacer("{want}", wantType, "{got}", gotType).Replace(clause)
	if c.ByValue {
		text += ", in Marshal(v) but not in Marshal(&v)"
	}
	if c.Probe.Code != "" {
		text += ", given "
		if c.Probe.Decoded {
			text += "what is decoded from "
		}
		text += words.Families[c.Probe.Code] + words.Variants[c.Probe.Variant]
	}
	if c.Tag != "" {
		text += ", for a field tagged " + c.Tag
	}
	switch c.During {
	case "":
		return text
	case cause.Startup:
		return text + " as it starts"
	case cause.ConcurrentCalls:
		return text + fmt.Sprintf(" when %d goroutines call it at once", c.Goroutines)
	default:
		return string(c.Code) // the command check, which alone had --accept, had no other phase
	}
}
