package report

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"

	"github.com/marshalbench/marshalbench/internal/result"
)

// TestEveryFieldOfAStoredTrialMayBeHostile changes one field at a time. It finds them by
// reflection, so that it also has those that the fixture lacks, and those that are added later.
func TestEveryFieldOfAStoredTrialMayBeHostile(t *testing.T) {
	trial := trialFixture(t, "trial")
	for _, status := range []result.FrameworkStatus{result.SwitchedByTag, result.NeedsSetting, result.SetInCode, result.HasNoTag} {
		trial.Frameworks = append(trial.Frameworks, result.Framework{Name: "gin", Status: status})
	}
	trial.Benchmarks[0].Before.Runs = trial.Benchmarks[0].Before.Runs[:1]
	trial.Benchmarks[0].After.Runs = trial.Benchmarks[0].After.Runs[:1]

	accepted := 0
	changeEachField(reflect.ValueOf(trial).Elem(), "trial", func(field string) {
		data, err := json.Marshal(trial)
		if err != nil {
			return
		}
		document, err := result.ParseDocument(data)
		if err != nil {
			return
		}
		accepted++
		for _, f := range Formats() {
			if fault := escapingFault(f.Name, renderTrial(t, f.Name, document.Trial)); fault != "" {
				t.Errorf("with another %s, %s has %s", field, f.Name, fault)
			}
		}
	})
	if accepted < 100 {
		t.Errorf("only %d changes passed validation", accepted)
	}
}

// changeEachField gives each value within v some bad contents in turn, and calls check with the path to it.
func changeEachField(v reflect.Value, path string, check func(path string)) {
	if !v.CanSet() {
		return
	}
	original := reflect.ValueOf(v.Interface())
	defer v.Set(original)
	try := func(values ...any) {
		for _, value := range values {
			v.Set(reflect.ValueOf(value).Convert(v.Type()))
			check(path)
		}
	}
	switch v.Kind() {
	case reflect.String:
		try("", hostileText)
	case reflect.Int, reflect.Int64:
		try(-1, math.MaxInt)
	case reflect.Float64:
		try(0, 1e-300, 1e300)
	case reflect.Bool:
		try(!v.Bool())
	case reflect.Struct:
		for i := range v.NumField() {
			changeEachField(v.Field(i), path+"."+v.Type().Field(i).Name, check)
		}
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		changeEachField(v.Elem(), path, check)
	case reflect.Slice:
		if v.Len() == 0 {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
		for i := range v.Len() {
			changeEachField(v.Index(i), path, check)
		}
	}
}
