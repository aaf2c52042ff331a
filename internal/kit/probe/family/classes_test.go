package family

import (
	"os"
	"regexp"
	"testing"
)

func TestEveryCodeIsClassified(t *testing.T) {
	source, err := os.ReadFile("codes.go")
	if err != nil {
		t.Fatal(err)
	}
	declarations := regexp.MustCompile(`= "(.+)"`).FindAllSubmatch(source, -1)
	if len(declarations) == 0 {
		t.Fatal("codes.go declares no codes")
	}
	for _, declaration := range declarations {
		code := Code(declaration[1])
		if code.class() == unclassified {
			t.Errorf("%s has no class: add it to Code.class", code)
		}
	}
}

func TestClassesOfVariants(t *testing.T) {
	tests := []struct {
		family                   Family
		ordinary, dependsOnField bool
	}{
		{PointerToZero.Plain(), true, true},
		{KeyInOtherCase.Plain(), true, true},
		{KeyUnicodeFolded.Plain(), false, false},
		{UnknownKey.Plain(), true, false},
		{InvalidUTF8.Plain(), false, true},
		{Null.As(IntoFilled), false, true},
		{SameDocument.As(IntoFilled), false, false},
		{Escapes.As(Skipped), true, false},
		{LoneSurrogate.As(Skipped), false, false},
		{HTMLCharacters.As(MapKey), true, true},
		{WrongQuotes.As(MapKey), false, false},
		{MalformedNumber.Plain(), false, false},
		{MalformedNumber.As(MapKey), false, true},
		{MalformedNumber.As(Quoted), false, true},
		{Family{Code: RepeatedKey, Decoded: true}, false, true},
		{Code("from-a-later-release").Plain(), false, true},
	}
	for _, test := range tests {
		if got := test.family.IsOrdinary(); got != test.ordinary {
			t.Errorf("%+v: IsOrdinary is %t", test.family, got)
		}
		if got := test.family.DependsOnField(); got != test.dependsOnField {
			t.Errorf("%+v: DependsOnField is %t", test.family, got)
		}
	}
}
