package generate

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"

	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf/schema"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// pathPrefix goes before an import path such as "main" or "app", which protogen would refuse.
const pathPrefix = "marshalbench.invalid/prefixed/"

// ImportPath returns the path that reflection has for the Go package of a plugin's file.
func ImportPath(p protogen.GoImportPath) string { return strings.TrimPrefix(string(p), pathPrefix) }

// newPlugin gives protogen the request that protoc would send for a schema.
func newPlugin(s *schema.Schema, at wire.Placement) (*protogen.Plugin, error) {
	r := request{added: map[string]bool{}}
	for _, file := range s.Imports() {
		r.addCompiled(file)
	}
	if len(s.Messages) > 0 {
		r.FileToGenerate = []string{protoPath(at)}
		if importsHome(s, at.Home) {
			// A package of their own would be part of an import cycle. So the messages go among the user's.
			r.add(s.Descriptor(protoPath(at), fmt.Sprint("Marshalbench", at.Index)), at.Home, at.HomeName)
		} else {
			r.add(s.Descriptor(protoPath(at), ""), at.Messages, path.Base(at.Messages))
		}
	}
	options := protogen.Options{
		ImportRewriteFunc: func(p protogen.GoImportPath) protogen.GoImportPath { return protogen.GoImportPath(ImportPath(p)) },
	}
	return options.New(&r.CodeGeneratorRequest)
}

// importsHome reports whether a schema has a message that was generated into the target's own package.
func importsHome(s *schema.Schema, home string) bool {
	return slices.ContainsFunc(s.Values(), func(v schema.Value) bool {
		return v.Form == schema.Generated && v.GoType.PkgPath() == home
	})
}

// A request is a plugin's request while it is made.
type request struct {
	pluginpb.CodeGeneratorRequest
	// added has the paths of its files.
	added map[string]bool
}

// addCompiled adds a file that is compiled into the program, after those that it imports.
func (r *request) addCompiled(file protoreflect.FileDescriptor) {
	if r.added[file.Path()] {
		return
	}
	r.added[file.Path()] = true
	described := protodesc.ToFileDescriptorProto(file)
	described.Dependency = nil
	described.PublicDependency = nil
	for i := range file.Imports().Len() {
		imported := file.Imports().Get(i)
		// A file that only declares options need not be in the program.
		if imported.IsPlaceholder() {
			continue
		}
		r.addCompiled(imported.FileDescriptor)
		if imported.IsPublic {
			described.PublicDependency = append(described.PublicDependency, int32(len(described.Dependency)))
		}
		described.Dependency = append(described.Dependency, imported.Path())
	}

	// The option go_package may be missing or overridden, so the compiled types say where a file's code is.
	goType := GoTypeIn(file)
	if goType == nil {
		r.add(described, "marshalbench.invalid/unused", "unused")
		return
	}
	name, _, _ := strings.Cut(goType.String(), ".")
	r.add(described, goType.PkgPath(), name)
}

// add adds a file whose Go code is in the package with an import path and a name.
func (r *request) add(file *descriptorpb.FileDescriptorProto, importPath, name string) {
	if !strings.Contains(importPath, "/") {
		importPath = pathPrefix + importPath
	}
	if file.Options == nil {
		file.Options = new(descriptorpb.FileOptions)
	}
	file.Options.GoPackage = new(importPath + ";" + name)
	r.ProtoFile = append(r.ProtoFile, file)
}

// GoTypeIn returns the Go type of a compiled file's first message, or else of its first enum, or else nil.
func GoTypeIn(file protoreflect.FileDescriptor) reflect.Type {
	if file.Messages().Len() > 0 {
		message, err := protoregistry.GlobalTypes.FindMessageByName(file.Messages().Get(0).FullName())
		if err == nil {
			return reflect.TypeOf(message.Zero().Interface()).Elem()
		}
	}
	if file.Enums().Len() > 0 {
		enum, err := protoregistry.GlobalTypes.FindEnumByName(file.Enums().Get(0).FullName())
		if err == nil {
			return reflect.TypeOf(enum.New(0))
		}
	}
	return nil
}

// filesOf returns what the plugins have generated. Each file's name starts with its package's import path.
func filesOf(plugin *protogen.Plugin) ([]wire.File, error) {
	response := plugin.Response()
	if response.Error != nil {
		return nil, errors.New("its generator fails: " + response.GetError())
	}
	var files []wire.File
	for _, file := range response.GetFile() {
		files = append(files, wire.File{
			Package: ImportPath(protogen.GoImportPath(path.Dir(file.GetName()))),
			Name:    path.Base(file.GetName()),
			Source:  file.GetContent(),
		})
	}
	return files, nil
}
