package recorder

import (
	"path"
	"runtime"
	"strings"
)

// The top of a stack usually tells all. Only if it does not are up to maxFrames read.
const (
	topFrames = 24
	maxFrames = 512
)

// A frame is what a program counter on the stack means.
type frame struct {
	// inJSON is set in the code of encoding/json.
	inJSON bool
	// caller is zero outside the user's code.
	caller Caller
}

// walkStack returns the nearest code of the user's, and whether the call is inside another.
func (r *Recorder) walkStack(stack *[maxFrames]uintptr) (caller Caller, nested bool) {
	const ownFrames = 4 // runtime.Callers, walkStack, begin, and BeginDecode or BeginEncode
	depth := runtime.Callers(ownFrames, stack[:topFrames])
	caller, nested = r.readStack(stack[:depth])
	if depth < topFrames || nested && caller != (Caller{}) {
		return caller, nested
	}
	depth = runtime.Callers(ownFrames, stack[:])
	return r.readStack(stack[:depth])
}

func (r *Recorder) readStack(stack []uintptr) (caller Caller, nested bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// The first frames in encoding/json are those of this call itself.
	leftJSON := false
	for _, pc := range stack {
		f := r.frameAt(pc)
		switch {
		case f.inJSON:
			nested = nested || leftJSON
		case caller.File == "":
			leftJSON = true
			caller = f.caller
		}
		if nested && caller.File != "" {
			break
		}
	}
	return caller, nested
}

func (r *Recorder) frameAt(pc uintptr) *frame {
	f := r.frames[pc]
	if f == nil {
		at, _ := runtime.CallersFrames([]uintptr{pc}).Next()
		pkg := packageOf(at.Function)
		f = &frame{inJSON: pkg == "encoding/json" || strings.HasPrefix(pkg, "encoding/json/")}
		if pkg == "main" {
			pkg = r.mainPackage
		}
		f.caller = callerAt(r.modules, pkg, at.File, at.Line)
		r.frames[pc] = f
	}
	return f
}

// packageOf returns the import path in the name that the runtime has for a function.
func packageOf(function string) string {
	lastElement := strings.LastIndexByte(function, '/') + 1
	name, _, _ := strings.Cut(function[lastElement:], ".")
	// A dot in the last element of a path is escaped.
	return function[:lastElement] + strings.ReplaceAll(name, "%2e", ".")
}

// callerAt returns the place in a function of the package pkg, or zero if it is not the user's.
func callerAt(modules []Module, pkg, file string, line int) Caller {
	inTest := strings.HasSuffix(file, "_test.go")
	module := moduleOf(modules, pkg)
	if module.Dir == "" {
		module = moduleOf(modules, strings.TrimSuffix(pkg, "_test"))
	}
	if module.Dir == "" {
		return Caller{}
	}
	// The file must be the module's too, because a closure is named after the function that
	// it was inlined into. With -trimpath, a file's name starts with the module's path.
	relative, found := strings.CutPrefix(file, module.Dir+"/")
	if !found {
		relative, found = strings.CutPrefix(file, module.Path+"/")
	}
	if !found || strings.HasPrefix(relative, "vendor/") {
		return Caller{}
	}
	return Caller{
		Package: path.Join(module.Path, path.Dir(relative)),
		File:    module.Dir + "/" + relative,
		Line:    line,
		InTest:  inTest,
	}
}
