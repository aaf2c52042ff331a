package record

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/record/recorder"
)

// patch renames the functions in a file of encoding/json that wrappers.go.txt replaces,
// and makes a Decoder and an Encoder pass on their bytes. Every line keeps its number.
// It returns the new source, and the names of the functions that it found.
func patch(path, source string) (patched string, found []string, err error) {
	p := patcher{positions: token.NewFileSet()}
	file, err := parser.ParseFile(p.positions, path, source, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Body == nil {
			continue
		}
		name := nameOf(function)
		switch name {
		case "Marshal", "Unmarshal":
			p.rename(function)
		case "MarshalIndent":
			// It is recorded through Marshal, which gives the compact form.
			if len(callsOf(function, "Marshal")) == 0 {
				err = errors.New("its MarshalIndent does not call Marshal")
			}
		case "(*Decoder).Decode":
			err = p.patchDecode(function, file)
		case "(*Encoder).Encode":
			err = p.patchEncode(function)
		default:
			continue
		}
		if err != nil {
			return "", nil, err
		}
		found = append(found, name)
	}
	return p.apply(source), found, nil
}

// nameOf returns a name such as Marshal or (*Decoder).Decode.
func nameOf(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return function.Name.Name
	}
	return "(" + types.ExprString(function.Recv.List[0].Type) + ")." + function.Name.Name
}

func checkAllPatched(found []string) error {
	for _, name := range []string{"Marshal", "MarshalIndent", "Unmarshal", "(*Decoder).Decode", "(*Encoder).Encode"} {
		if !slices.Contains(found, name) {
			return fmt.Errorf("it has no function %s", name)
		}
	}
	return nil
}

// A patcher collects the text to insert into one file.
type patcher struct {
	positions  *token.FileSet
	insertions []insertion
}

type insertion struct {
	offset int
	text   string
}

func (p *patcher) insert(at token.Pos, text string) {
	p.insertions = append(p.insertions, insertion{p.positions.Position(at).Offset, text})
}

func (p *patcher) surround(node ast.Node, before, after string) {
	p.insert(node.Pos(), before)
	p.insert(node.End(), after)
}

func (p *patcher) rename(function *ast.FuncDecl) {
	p.insert(function.Name.Pos(), recorder.WrappedPrefix)
}

func (p *patcher) apply(source string) string {
	slices.SortFunc(p.insertions, func(a, b insertion) int { return cmp.Compare(b.offset, a.offset) })
	for _, in := range p.insertions {
		source = source[:in.offset] + in.text + source[in.offset:]
	}
	return source
}

// patchDecode finds the step that decodes the value once it has been read. There are two
// implementations: the original one, and that on top of json/v2.
func (p *patcher) patchDecode(function *ast.FuncDecl, file *ast.File) error {
	original := callsOf(function, "dec.d.unmarshal")
	onV2 := callsOf(function, "jsonv2.Unmarshal")
	var step *ast.CallExpr
	// The value's bytes, and whether the comma or colon before a value stays in the buffer.
	var data, buffersSeparator string
	switch {
	case len(original) == 1:
		step = original[0]
		data = "dec.d.data"
		buffersSeparator = "false"
	case len(onV2) == 1:
		step = onV2[0]
		data = types.ExprString(step.Args[0])
		buffersSeparator = "dec.dec.StackDepth() > 0"
	default:
		return errors.New("its Decoder decodes in an unknown way")
	}
	p.rename(function)
	p.surround(step, "recordValue("+data+", v, func() error { return ", " })")
	p.insert(file.FileEnd, "\nfunc (dec *Decoder) buffersSeparator() bool { return "+buffersSeparator+" }\n")
	return nil
}

// patchEncode passes the JSON to the recorder on its way to be indented or written.
func (p *patcher) patchEncode(function *ast.FuncDecl) error {
	writes := callsOf(function, "enc.w.Write")
	indents := callsOf(function, "appendIndent", "Indent")
	if len(writes) != 1 || len(indents) != 1 || len(indents[0].Args) < 2 {
		return errors.New("its Encoder writes in an unknown way")
	}
	p.rename(function)
	p.insert(function.Type.Params.Opening+1, "recorded *recordedCall, ")
	p.surround(indents[0].Args[1], "recorded.Encoded(v, ", ")")
	p.surround(writes[0].Args[0], "recorded.Encoded(v, ", ")")
	return nil
}

// callsOf returns the calls in a function that spell what they call as one of the names.
func callsOf(function *ast.FuncDecl, names ...string) []*ast.CallExpr {
	var calls []*ast.CallExpr
	for node := range ast.Preorder(function.Body) {
		call, ok := node.(*ast.CallExpr)
		if ok && len(call.Args) > 0 && slices.Contains(names, types.ExprString(call.Fun)) {
			calls = append(calls, call)
		}
	}
	return calls
}
