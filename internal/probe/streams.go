package probe

import (
	"slices"
	"strings"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// streamMaterial is what the probes with scripts are made from.
type streamMaterial struct {
	// document is a short one that the baseline accepts, and number is that of its probe.
	document string
	number   int
	// wrongKinds are documents with a value of the wrong kind in them.
	wrongKinds []string
	// class is equal for targets that a library probably finds the end of in the same way.
	class string
}

func (m streamMaterial) streamClass() string { return "stream of " + m.class }

// A probeList collects probes that are not made by walking the type.
type probeList struct {
	probes []Probe
	// class makes them shared, so that an audit runs them once. It may be empty.
	class      string
	background int
	counts     map[family.Code]int
}

func (l *probeList) add(code family.Code, p Probe) {
	if l.counts == nil {
		l.counts = map[family.Code]int{}
	}
	p.Family = code.Plain()
	p.Background = l.background
	p.Shared = kit.Shared{Class: l.class, Index: l.counts[code]}
	l.counts[code]++
	l.probes = append(l.probes, p)
}

// addBackground adds the probe that all later ones are compared with.
func (l *probeList) addBackground(p Probe) {
	l.add(family.OrdinaryValues, p)
	l.background = len(l.probes)
}

// addScript adds a probe that runs a script on an input.
func (l *probeList) addScript(code family.Code, input string, script call.Script, io call.IO, at int) {
	l.add(code, Probe{Input: []byte(input), Call: call.Call{Script: script, IO: io, At: at}})
}

// decoding returns the script that calls Decode a number of times.
func decoding(times int) call.Script { return call.Repeat(times, call.Decode) }

// newStreamList returns a list whose background is the document, decoded alone.
func (m streamMaterial) newStreamList() *probeList {
	l := &probeList{class: m.streamClass()}
	l.addBackground(Probe{Input: []byte(m.document), Origin: m.number})
	return l
}

// streamProbes returns the probes in which a Decoder is asked for one value after another.
func (m streamMaterial) streamProbes() []Probe {
	l := m.newStreamList()
	m.addWholeStreams(l)
	m.addBrokenStreams(l)
	m.addStoppingReaders(l)
	return l.probes
}

// addWholeStreams adds streams that have nothing wrong with them, however they arrive.
func (m streamMaterial) addWholeStreams(l *probeList) {
	line := m.document + "\n"
	for _, io := range []call.IO{"", call.OneByte, call.EOFWithData, call.EmptyReads} {
		for _, stream := range []string{line + line, line + m.document, m.document + "\r\n\r\n" + m.document + " \t\r\n"} {
			l.addScript(family.SeveralValues, stream, decoding(3), io, 0)
		}
		l.addScript(family.AdjacentValues, m.document+m.document, decoding(3), io, 0)
		l.addScript(family.EmptyStream, "", decoding(1), io, 0)
		l.addScript(family.EmptyStream, " \n", decoding(1), io, 0)
	}
	l.addScript(family.SeveralValues, line+"null\n"+emptied(m.document)+"\n"+line, decoding(5), "", 0)
	for _, at := range offsetsIn(line+line, 64) {
		l.addScript(family.SeveralValues, line+line, decoding(3), call.Split, at)
	}

	// This one is longer than any library's buffer. Its values differ, so that it shows if a later one overwrites an earlier.
	const longStream, mostValues = 70_000, 200
	values := min(longStream/len(line)+2, mostValues)
	gap := strings.Repeat(" ", max(longStream/values-len(line), 1))
	var stream strings.Builder
	for n := range values {
		stream.WriteString(gap[:len(gap)-n%2] + []string{line, line, emptied(m.document) + "\n"}[n%3])
	}
	l.addScript(family.SeveralValues, stream.String(), decoding(values+1), "", 0)
}

// addBrokenStreams adds streams whose second value is cut off, damaged or of the wrong kind.
func (m streamMaterial) addBrokenStreams(l *probeList) {
	line := m.document + "\n"
	for _, end := range offsetsIn(m.document, 24) {
		l.addScript(family.CutStream, line+m.document[:end], decoding(3), "", 0)
	}
	damaged := []string{"}", "]", ",", ":", "x", "\x00", "tru", `"`}
	for _, at := range offsetsIn(m.document, 6) {
		damaged = append(damaged, m.document[:at]+`"`+m.document[at:], m.document[:at]+"\n"+m.document)
	}
	for _, io := range []call.IO{"", call.OneByte} {
		for _, text := range damaged {
			l.addScript(family.DamagedStream, line+text+"\n"+line, decoding(4), io, 0)
			l.addScript(family.DamagedStream, m.document+text, decoding(3), io, 0)
		}
		for _, document := range m.wrongKinds {
			l.addScript(family.WrongKindInStream, document+"\n"+line+line, decoding(3), io, 0)
		}
	}
}

// addStoppingReaders adds readers that have no more yet, or that fail.
func (m streamMaterial) addStoppingReaders(l *probeList) {
	line := m.document + "\n"
	stream := line + line + line
	middle := len(line) + len(line)/2
	for _, at := range []int{len(m.document), len(line), middle} {
		l.addScript(family.OpenStream, stream, decoding(1), call.Waits, at)
	}
	l.addScript(family.OpenStream, stream, decoding(2), call.Waits, 2*len(line))
	for _, io := range []call.IO{call.Fails, call.FailsWithData, call.FailsOnce, call.EndsUnexpectedly} {
		for _, at := range []int{len(line), middle, len(m.document), 0} {
			l.addScript(family.FailingStream, stream, decoding(3), io, at)
		}
	}
}

// offsetsIn returns offsets between the bytes of a text: all of them, or about most, spread evenly.
func offsetsIn(text string, most int) []int {
	var offsets []int
	for offset := 1; offset < len(text); offset += 1 + len(text)/most {
		offsets = append(offsets, offset)
	}
	return offsets
}

// tokenProbes returns the probes in which a Decoder is asked about its tokens and its position.
func (m streamMaterial) tokenProbes() []Probe {
	l := m.newStreamList()
	line := m.document + "\n"
	for _, io := range []call.IO{"", call.OneByte} {
		for _, method := range []call.Method{call.More, call.InputOffset, call.Buffered} {
			script := call.Repeat(3, call.Decode, method)
			l.addScript(family.SeveralValues, " "+line+line, script, io, 0)
			l.addScript(family.SeveralValues, m.document+" "+m.document, script, io, 0)
		}
		for _, text := range []string{"}", "x", m.document[:len(m.document)/2]} {
			l.addScript(family.DamagedStream, line+text, call.Repeat(3, call.More, call.Decode), io, 0)
		}
		l.addScript(family.EmptyStream, " ", call.Repeat(1, call.More, call.Decode), io, 0)
		m.addElementScripts(l, io)
	}
	l.addScript(family.FailingStream, line+line, call.Repeat(2, call.More, call.Decode), call.Fails, len(line))
	l.addScript(family.OpenStream, line+line, call.Repeat(1, call.More, call.Decode), call.Waits, len(line))
	return append(l.probes, untypedTokenProbes()...)
}

// addElementScripts adds arrays and objects whose brackets are read as tokens, and whose values are decoded.
func (m streamMaterial) addElementScripts(l *probeList, io call.IO) {
	elements := call.Repeat(1, call.Token, call.More, call.Decode, call.More, call.Decode, call.More, call.Token, call.Token)
	members := call.Repeat(1, call.Token, call.Token, call.Decode, call.Token, call.Decode, call.Token, call.Token)
	d := m.document
	l.addScript(family.SeveralValues, "[ "+d+" ,\n"+d+" ]", elements, io, 0)
	l.addScript(family.SeveralValues, `{"a":`+d+`, "b" : `+d+"}", members, io, 0)
	for _, text := range []string{"[" + d + " " + d + "]", "[" + d + ",]", "[" + d + ":" + d + "]", "[" + d + "}"} {
		l.addScript(family.DamagedStream, text, elements, io, 0)
	}
	l.addScript(family.DamagedStream, `{"a" `+d+`,"b":`+d+"}", members, io, 0)
	for _, text := range []string{"[" + d, "[" + d + ",", "[" + d + "," + d} {
		l.addScript(family.CutStream, text, elements, io, 0)
	}
}

// untypedTokenProbes returns the probes that read a text only as tokens, and so need no type.
func untypedTokenProbes() []Probe {
	const text = `{"rows":[1,-2.5e3,"a\né",true,null,{}], "b":{"c":[]}} 7`
	const tokens = 20 // with the end
	l := &probeList{class: AnyType}
	for _, io := range []call.IO{"", call.OneByte} {
		l.addScript(family.OrdinaryValues, text, call.Repeat(tokens, call.Token), io, 0)
		for _, method := range []call.Method{call.More, call.InputOffset} {
			l.addScript(family.OrdinaryValues, text, call.Repeat(tokens, method, call.Token), io, 0)
		}
	}
	for _, end := range offsetsIn(text, len(text)+1) {
		l.addScript(family.CutStream, text[:end], call.Repeat(tokens, call.Token), "", 0)
		l.addScript(family.CutStream, text[:end], call.Repeat(tokens, call.More, call.Token), "", 0)
	}
	l.addScript(family.FailingStream, text, call.Repeat(tokens, call.Token), call.Fails, len(`{"rows":[1,`))
	l.addScript(family.OpenStream, text, call.Repeat(3, call.Token), call.Waits, len(`{"rows":[`))
	for _, set := range slices.Concat(floatTexts(), stringTexts(), []textSet{malformedNumbers(), malformedStructure()}) {
		for _, text := range set.texts {
			l.addScript(set.family.Code, text, call.Repeat(8, call.Token), "", 0)
		}
	}
	return l.probes
}

// encoderProbes returns the probes in which an Encoder is given one value after another.
func (p Plan) encoderProbes() []Probe {
	l := &probeList{class: p.streamClass()}
	base := []byte(p.Filled)
	origin := 1 + slices.IndexFunc(p.Values, func(p Probe) bool { return p.Filled })
	l.addBackground(Probe{Base: base, Origin: origin})
	add := func(code family.Code, script call.Script, io call.IO, at int) {
		l.add(code, Probe{Base: base, Call: call.Call{Script: script, IO: io, At: at}})
	}
	add(family.SeveralValues, call.Repeat(3, call.Encode), "", 0)
	add(family.UnwritableValue, call.Repeat(1, call.EncodeChannel, call.Encode), "", 0)
	for _, io := range []call.IO{call.Fails, call.FailsOnce} {
		add(family.FailingStream, call.Repeat(2, call.Encode), io, 0)
		add(family.FailingStream, call.Repeat(2, call.Encode), io, 1)
	}
	return l.probes
}

// wrongKindsAmong returns a few documents of the family wrong-kind that the baseline refuses.
// The first is wrong as a whole, and the last in the place that was probed last.
func (g *generator) wrongKindsAmong(probes []Probe) []string {
	var found []string
	// In an audit the probes may have none of that family.
	for _, text := range []string{"[[true]]", `{"":true}`} {
		if len(found) == 0 && !g.Accepts(text) {
			found = append(found, text)
		}
	}
	const mostTries = 8
	tries := 0
	for _, p := range slices.Backward(probes) {
		if p.Family != family.WrongKind.Plain() || asValue(string(p.Input)).Kind() != rawjson.Object || tries == mostTries {
			continue
		}
		tries++
		if !g.Accepts(string(p.Input)) {
			return append(found, string(p.Input))
		}
	}
	return found
}

// asLaterValues returns a few of the documents as the second value of a stream, and as an element
// after a token. They show whether a Decoder still has its options by then.
func (m streamMaterial) asLaterValues(documents []Probe) []Probe {
	examples := []*Probe{
		lists.Find(documents, func(p Probe) bool { return p.Family == family.UnknownKey.Plain() }),
		lists.Find(documents, func(p Probe) bool { return p.Family == family.UnusualNumber.Plain() && p.InAny }),
	}
	var probes []Probe
	add := func(p Probe, stream string, script call.Script) {
		p.Input = []byte(stream)
		p.Call.Script = script
		p.Origin = 0
		p.Shared = kit.Shared{Class: "later value of " + m.streamClass()}
		probes = append(probes, p)
	}
	for _, p := range examples {
		if p != nil {
			add(*p, m.document+"\n"+string(p.Input), decoding(2))
			add(*p, "["+string(p.Input)+"]", call.Repeat(1, call.Token, call.Decode))
		}
	}
	return probes
}
