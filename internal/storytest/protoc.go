package storytest

import (
	"context"
	"os"
	"path/filepath"

	"github.com/bufbuild/protocompile"
	"github.com/rogpeppe/go-internal/testscript"
	gengo "google.golang.org/protobuf/cmd/protoc-gen-go/internal_gengo"
	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/pluginpb"
)

// protoc writes the Go code for schemas beside them, as protoc with protoc-gen-go would. Their paths are relative to DIR.
//
//	protoc DIR SCHEMA...
func protoc(ts *testscript.TestScript, args []string) {
	dir := ts.MkAbs(args[0])
	schemas := args[1:]
	compiler := protocompile.Compiler{
		Resolver: protocompile.WithStandardImports(&protocompile.SourceResolver{ImportPaths: []string{dir}}),
	}
	compiled, err := compiler.Compile(context.Background(), schemas...)
	ts.Check(err)

	request := &pluginpb.CodeGeneratorRequest{FileToGenerate: schemas, Parameter: new("paths=source_relative")}
	added := map[string]bool{}
	var add func(protoreflect.FileDescriptor)
	add = func(file protoreflect.FileDescriptor) {
		if added[file.Path()] {
			return
		}
		added[file.Path()] = true
		for i := range file.Imports().Len() {
			add(file.Imports().Get(i))
		}
		request.ProtoFile = append(request.ProtoFile, protodesc.ToFileDescriptorProto(file))
	}
	for _, file := range compiled {
		add(file)
	}

	plugin, err := protogen.Options{}.New(request)
	ts.Check(err)
	for _, path := range schemas {
		gengo.GenerateFile(plugin, plugin.FilesByPath[path])
	}
	for _, file := range plugin.Response().GetFile() {
		ts.Check(os.WriteFile(filepath.Join(dir, file.GetName()), []byte(file.GetContent()), 0o666))
	}
}
