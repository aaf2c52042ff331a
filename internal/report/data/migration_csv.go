package data

import (
	"github.com/marshalbench/marshalbench/internal/result"
)

// migrationRecords has one for each option, edit of a tag, type that is left or unchecked, and cause. m may be nil.
func migrationRecords(m *result.Migration) []record {
	if m == nil {
		return nil
	}
	var records []record
	for _, chosen := range m.Options {
		records = append(records, optionRecord(chosen))
	}
	for _, edit := range m.TagEdits {
		rec := fieldRecord("tag-edit", edit.Place)
		rec.text("reason", string(edit.Kind))
		rec.text("message", edit.New)
		records = append(records, rec)
	}
	for _, u := range m.Unchecked {
		rec := namedRecord("unchecked", "", u.Type)
		rec.text("message", u.Reason)
		records = append(records, rec)
	}
	for _, left := range m.Left {
		rec := causeRecord("left", left.Cause)
		rec.text("name", left.Type)
		records = append(records, rec)
	}
	for _, c := range m.Tolerated() {
		records = append(records, causeRecord("cause", c))
	}
	for _, c := range m.Failures {
		records = append(records, causeRecord("failure", c))
	}
	return records
}

func optionRecord(chosen result.ChosenOption) record {
	rec := namedRecord("option", "", chosen.Option.String())
	switch {
	case chosen.Needed != nil:
		rec.text("reason", "needed")
		rec.text("message", string(chosen.Needed.Op)+" "+chosen.Needed.Explanation)
	case chosen.Faster != nil:
		rec.text("reason", "faster")
		rec.text("message", string(chosen.Faster.Op))
		rec.interval("speedup", &chosen.Faster.Speedup)
	case chosen.NeededAt != "":
		rec.text("reason", "needed-at")
		rec.text("message", chosen.NeededAt)
	case chosen.InCode:
		rec.text("reason", "in-code")
	default:
		rec.text("reason", "needed-by-test")
		rec.text("message", chosen.NeededByTest)
	}
	return rec
}

// causeRecord has the first of a cause's places.
func causeRecord(row string, c result.AuditCause) record {
	var first result.Place
	if len(c.Places) > 0 {
		first = c.Places[0]
	}
	rec := fieldRecord(row, first)
	rec.text("reason", string(c.Cause))
	rec.text("message", string(c.Op)+" "+c.Explanation)
	return rec
}

func fieldRecord(row string, p result.Place) record {
	name := p.Type
	if p.Field != "" {
		name += "." + p.Field
	}
	rec := namedRecord(row, p.Package, name)
	rec.place(p.File, p.Line)
	return rec
}
