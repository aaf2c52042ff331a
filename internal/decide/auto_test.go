package decide

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestAutoRule(t *testing.T) {
	hazard := func(kind result.Kind, code family.Code) result.Finding {
		return result.Finding{Source: result.FromProbe, Kind: kind, Details: cause.Details{Probe: code.Plain()}}
	}
	checkedError := hazard(result.Error, family.WrongKind)
	checkedError.ReliedOn = []string{"a.go:1"}
	errorInField := hazard(result.Rejects, family.InterfaceError)
	errorInField.Path = "/data"
	for _, test := range []struct {
		name    string
		rule    AutoRule
		finding result.Finding
		want    bool
	}{
		{"other bytes on a sample", AutoRule{}, result.Finding{Source: result.FromSample, Kind: result.Bytes}, true},
		{"other bytes on a probe", AutoRule{}, hazard(result.Bytes, family.HTMLCharacters), false},
		{"another value on an exotic probe", AutoRule{}, hazard(result.Value, family.KeyUnicodeFolded), true},
		{"a stricter refusal", AutoRule{}, hazard(result.Rejects, family.RepeatedKey), false},
		{"a refusal of any value", AutoRule{}, hazard(result.Rejects, family.OrdinaryValue), true},
		{"a refusal of a value of the type error", AutoRule{}, hazard(result.Rejects, family.InterfaceError), true},
		{"a refusal of an error that a field might hold", AutoRule{}, errorInField, false},
		{"input that only the candidate accepts", AutoRule{}, hazard(result.Accepts, family.Comment), false},
		{"an error that the code checks, for one type", AutoRule{}, checkedError, false},
		{"an error that the code checks, for a module", AutoRule{CheckedErrors: true}, checkedError, true},
		{"an error that nothing checks", AutoRule{CheckedErrors: true}, hazard(result.Error, family.WrongKind), false},
	} {
		if got := test.rule.Counts(test.finding); got != test.want {
			t.Errorf("%s: got %t", test.name, got)
		}
	}
}
