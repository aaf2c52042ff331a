package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// errorName returns a noun phrase for a name in [wire.Identity].
func errorName(name string) string {
	switch {
	case name == "":
		return "an error of another type"
	case name == wire.StreamError:
		return "the stream's own error"
	case name == wire.Sentinel:
		return "a sentinel error"
	case strings.Contains(name, "."):
		return name
	}
	return "*json." + name
}

// inCall returns the part of an explanation that names the call, if that is not the operation's plain one.
func inCall(c cause.Cause) string {
	text := ""
	if c.Method != "" && c.Code != cause.OtherAnswer {
		text += ", in " + string(c.Method)
	}
	switch c.Option {
	case "":
	case call.UseNumber, call.DisallowUnknownFields, call.SetIndent:
		text += ", after " + string(c.Option)
	case call.SetEscapeHTML:
		text += ", after SetEscapeHTML(false)"
	default:
		text += ", in " + string(c.Option)
	}
	text += map[call.Layout]string{
		call.Tabs:        " with tabs",
		call.BlankPrefix: " with a prefix",
		call.Text:        " with a prefix that is not white space",
		call.NoIndent:    " with an empty indent",
	}[c.Layout]
	if c.AfterError {
		text += ", once an earlier call has failed"
	}
	return text
}

// With says what a call needs, besides its input, to show a finding. It is empty for an operation's plain call.
func With(op result.Op, recipe probe.Probe) string {
	if recipe.Documents != nil {
		return "calls on this document and on a copy that has one character changed in each text and number"
	}
	how := recipe.Call
	needs := []string{optionCall(how), script(how.Script), writer(how)}
	if op.Decodes() {
		needs[2] = reader(how)
	}
	if how.Appends {
		needs = append(needs, "a buffer that is not empty")
	}
	return strings.Join(slices.DeleteFunc(needs, func(need string) bool { return need == "" }), "; ")
}

// optionCall returns the option with the arguments that matter.
func optionCall(how call.Call) string {
	switch {
	case how.Option == call.SetEscapeHTML:
		return "SetEscapeHTML(false)"
	case how.Layout != "":
		prefix, indent := how.Layout.Arguments()
		return fmt.Sprintf("%s with the prefix %q and the indent %q", how.Option, prefix, indent)
	}
	return string(how.Option)
}

// script lists a script's calls, the last of which shows the finding.
func script(s call.Script) string {
	const mostListed = 8
	name := func(m call.Method) string {
		if m == call.EncodeChannel {
			return "Encode of a channel"
		}
		return string(m)
	}
	var names []string
	for i := range min(s.Calls, max(mostListed, len(s.Methods))) {
		names = append(names, name(s.Method(i)))
	}
	switch {
	case s.Calls <= 1:
		return strings.Join(names, "")
	case len(s.Methods) == 1:
		return fmt.Sprintf("call %d of %s", s.Calls, names[0])
	case s.Calls == len(names):
		return strings.Join(names[:len(names)-1], ", ") + ", and then " + names[len(names)-1]
	}
	return fmt.Sprintf("call %d of %s, repeated", s.Calls, strings.Join(names[:len(s.Methods)], ", "))
}

func reader(how call.Call) string {
	after := " after " + units.Count(how.At, "byte")
	switch how.IO {
	case call.OneByte:
		return "a reader that gives one byte at a time"
	case call.Split:
		return "a reader that ends a read" + after
	case call.EmptyReads:
		return "a reader that returns 0, nil from every other read"
	case call.EOFWithData:
		return "a reader that returns io.EOF together with its last bytes"
	case call.Packets:
		return "a reader that gives " + units.Count(call.PacketSize, "byte") + " at a time"
	case call.Waits:
		return "a reader that has no more yet" + after
	case call.Fails:
		return "a reader that fails" + after
	case call.EndsUnexpectedly:
		return "a reader that returns io.ErrUnexpectedEOF" + after
	case call.FailsWithData:
		return "a reader that returns an error together with its first " + units.Count(how.At, "byte")
	case call.FailsOnce:
		return "a reader that fails once" + after
	}
	return ""
}

func writer(how call.Call) string {
	after := " after " + units.Count(how.At, "byte")
	switch how.IO {
	case call.Fails:
		return "a writer that fails" + after
	case call.FailsOnce:
		return "a writer that fails once" + after
	default:
		return ""
	}
}
