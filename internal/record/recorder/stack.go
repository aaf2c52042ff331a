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

// WrappedPrefix starts the new name of each function of a library that a wrapper has taken the place of.
const WrappedPrefix = "unrecorded"

// A frame is what a program counter on the stack means.
type frame struct {
	// pkg is the import path of its function.
	pkg string
	// isWrapped is set in a function that a wrapper calls, and so within a recorded call.
	isWrapped bool
	// isDecoderStep is set in the wrapper for one step of encoding/json's Decoder, which that Decoder calls itself.
	isDecoderStep bool
	// caller is zero outside the user's code.
	caller Caller
}

// A nesting says whether a call is inside another.
type nesting int

const (
	outermost nesting = iota
	// nested is a call that a marshaler makes, or other code that a library has called.
	nested
	// forwarded is a call that a library makes itself to serve another, as when Marshal calls MarshalWithOption.
	forwarded
)

// walkStack returns the nearest code of the user's, and whether the call is inside another.
func (r *Recorder) walkStack(stack *[maxFrames]uintptr) (Caller, nesting) {
	const ownFrames = 4 // runtime.Callers, walkStack, begin, and the exported method that called it
	depth := runtime.Callers(ownFrames, stack[:topFrames])
	caller, found := r.readStack(stack[:depth])
	if depth < topFrames || found == forwarded || found == nested && caller != (Caller{}) {
		return caller, found
	}
	depth = runtime.Callers(ownFrames, stack[:])
	return r.readStack(stack[:depth])
}

// readStack takes a stack that starts with the call's wrapper.
func (r *Recorder) readStack(stack []uintptr) (caller Caller, found nesting) {
	r.mu.Lock()
	defer r.mu.Unlock()
	found = outermost
	ownFrames := 1
	if len(stack) > 0 && r.frameAt(stack[0]).isDecoderStep {
		ownFrames = 2
	}
	callers := stack[min(ownFrames, len(stack)):]
	inCallingPackage := true
	for _, pc := range callers {
		f := r.frameAt(pc)
		inCallingPackage = inCallingPackage && f.pkg == r.frameAt(callers[0]).pkg
		switch {
		case f.isWrapped && inCallingPackage:
			return Caller{}, forwarded
		case f.isWrapped:
			found = nested
		case caller.File == "":
			caller = f.caller
		}
		if found == nested && caller.File != "" {
			break
		}
	}
	return caller, found
}

func (r *Recorder) frameAt(pc uintptr) *frame {
	f := r.frames[pc]
	if f == nil {
		at, _ := runtime.CallersFrames([]uintptr{pc}).Next()
		f = &frame{pkg: packageOf(at.Function), isDecoderStep: at.Function == "encoding/json.recordValue"}
		if f.pkg == "main" {
			f.pkg = r.mainPackage
		}
		f.caller = callerAt(r.modules, f.pkg, at.File, at.Line)
		f.isWrapped = f.caller == Caller{} && strings.Contains(at.Function, "."+WrappedPrefix)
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
	if !found || strings.HasPrefix(relative, "vendor/") || isSharedHelper(relative) {
		return Caller{}
	}
	return Caller{
		Package: path.Join(module.Path, path.Dir(relative)),
		File:    module.Dir + "/" + relative,
		Line:    line,
		InTest:  inTest,
	}
}

// isSharedHelper reports whether a file is one that a patch adds to a module for all its
// calls, such as internal/jsoncodec/jsoncodec.go. The call of interest is the one of that file.
func isSharedHelper(file string) bool {
	const name = "jsoncodec"
	inPackage := strings.HasPrefix(path.Base(path.Dir(file)), name)
	return inPackage && strings.HasPrefix(path.Base(file), name) && !strings.HasSuffix(file, "_test.go")
}
