package cli

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A baselineChoice is the parsed form of --baseline.
type baselineChoice struct {
	// library is the baseline, unless codec is set. Without the flag it is encoding/json.
	library catalog.Candidate
	// codec is one of the user's codecs, named as after --codec or by its id.
	codec *target.Spec
}

// registerBaseline adds --baseline. defaultText says what the command compares with without it.
func (f *runFlags) registerBaseline(cmd *cobra.Command, defaultText string) {
	cmd.Flags().StringVar(&f.baseline, "baseline", "",
		"compare with this `ID`, a candidate or --codec (default "+defaultText+")")
}

// parseBaseline returns what --baseline asks for.
func (f runFlags) parseBaseline() (baselineChoice, error) {
	typed := strings.TrimSpace(f.baseline)
	choice := baselineChoice{library: catalog.Baseline()}
	switch {
	case typed == "":
		return choice, nil
	case typed == "all" || strings.Contains(typed, ","):
		return choice, errors.New("--baseline takes one id, such as jsoniter/compat; the others go after --libs")
	}

	library, err := catalog.Parse(typed)
	if err == nil {
		choice.library = library
		return choice, checkCanBeBaseline(library)
	}
	codec, codecErr := target.ParseCodec(typed)
	switch {
	case codecErr == nil && f.hasCodecNamed(codec.Expr):
		choice.codec = &codec
		return choice, nil
	case codecErr == nil && codec.Package != "" && token.IsExported(codec.Expr):
		return choice, fmt.Errorf("--baseline %s is no library; if it is a codec of yours, name it after --codec too", typed)
	}
	return choice, fmt.Errorf("--baseline: %w", err)
}

// hasCodecNamed reports whether a --codec has a name, in whichever package.
func (f runFlags) hasCodecNamed(name string) bool {
	return slices.ContainsFunc(f.codecs, func(arg string) bool {
		codec, err := target.ParseCodec(arg)
		return err == nil && codec.Expr == name
	})
}

// checkCanBeBaseline refuses a library whose results say nothing about what a JSON library for Go should give.
func checkCanBeBaseline(c catalog.Candidate) error {
	const advice = "name it after --libs, and a Go library for JSON after --baseline"
	switch {
	case c.ID().IsAuto():
		return fmt.Errorf("--baseline %s: auto searches for the options that agree with a baseline, so it cannot be one; "+
			"name the options, as in jsonv2:Deterministic", c.ID())
	case c.Library.Binary:
		return fmt.Errorf("--baseline %s: a binary format cannot read your samples, which are JSON; %s", c.ID(), advice)
	case c.Library.Kind == catalog.CPP:
		return fmt.Errorf("--baseline %s: a C++ library has no Go values to compare the others' with; %s", c.ID(), advice)
	}
	return nil
}
