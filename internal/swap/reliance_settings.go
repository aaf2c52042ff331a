package swap

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/reliance"
)

// This file makes code rely on the same calls before a patch as it does after it, with the patch's
// helpers. Otherwise a review before the switch would leave out differences that the switch brings.

// searchSettings adds what the settings of frozen Configs rely on. Most libraries take them only on a stream.
func (r *relianceFinder) searchSettings(files []*file) {
	for _, f := range files {
		for _, u := range f.uses {
			if u.form != apiValue || r.rewriter != nil && !r.rewriter.isSwapped(u) {
				continue
			}
			for _, setting := range lists.Filter(u.origins[0].settings, catalog.Setting.DiffersFromStandard) {
				r.addSetting(u, setting)
			}
		}
	}
}

func (r *relianceFinder) addSetting(config use, setting catalog.Setting) {
	stream, method, isOnStream := strings.Cut(setting.StreamMethod(), ".")
	if !isOnStream {
		return
	}
	add := func(use reliance.Use) { r.add(use, config.expr.Pos(), config.label()) }
	add(reliance.Use(method))
	switch {
	case r.rewriter != nil && r.rewriter.rules.Preset != nil:
		// The new library has a Config too, and needs no stream.
	case stream == "Decoder":
		add("NewDecoder")
		add(reliance.Use(call.Decode))
		add(wire.EOF)
	default:
		add("NewEncoder")
		add(reliance.Use(call.Encode))
		// MarshalIndent goes through the Encoder as well.
		copyPlaces := func(to, from reliance.Use) { r.places[to] = append(r.places[to], r.places[from]...) }
		copyPlaces(reliance.Use(call.SetIndent), reliance.Use(call.MarshalIndent))
		for _, layout := range call.Layouts() {
			copyPlaces(reliance.Indenting(call.SetIndent, layout), reliance.Indenting(call.MarshalIndent, layout))
		}
	}
}

// layoutsAt returns the layouts that a call may indent with. A helper that
// only passes on its prefix and its indent has those of the calls of its name.
func (r *relianceFinder) layoutsAt(m mention) []call.Layout {
	helper, inFunction := m.stack[1].(*ast.FuncDecl)
	if !inFunction || !m.file.isHelperFile() || !m.passesOnLayout() {
		return layoutsOf(m.file.info, m.call())
	}
	var layouts []call.Layout
	for _, f := range lists.Filter(r.program.files, r.searches) {
		ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			id, _ := n.(*ast.Ident)
			function, isFunction := f.info.Uses[id].(*types.Func)
			if isFunction && function.Name() == helper.Name.Name && r.program.declares(function) {
				layouts = append(layouts, layoutsOf(f.info, mentionOf(f, id, stack).call())...)
			}
			return true
		})
	}
	return lists.Distinct(layouts)
}

// passesOnLayout reports whether the last arguments of a call are the parameters prefix and indent.
func (m mention) passesOnLayout() bool {
	c := m.call()
	if c == nil || len(c.Args) < 2 {
		return false
	}
	return slices.Equal(lists.Map(c.Args[len(c.Args)-2:], types.ExprString), []string{"prefix", "indent"})
}
