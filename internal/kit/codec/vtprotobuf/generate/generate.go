// Package generate runs vtprotobuf's generator, beside that of package protobuf/generate.
package generate

import (
	"fmt"
	"reflect"
	"strings"

	_ "github.com/planetscale/vtprotobuf/features/marshal" // each registers its feature
	_ "github.com/planetscale/vtprotobuf/features/size"
	_ "github.com/planetscale/vtprotobuf/features/unmarshal"
	"github.com/planetscale/vtprotobuf/generator"
	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf/generate"
	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf/schema"
)

// Library returns a library that offers no operation, and only generates code.
func Library() codec.Library { return generate.LibraryWith(addMethods) }

// addMethods generates the methods for the schema's messages, and for those in the target's module that
// lack them. As in a real project, the methods call protobuf's own functions on the messages of other modules.
func addMethods(job *generate.Job) error {
	seen := map[*protogen.File]bool{}
	for _, v := range job.Schema.Values() {
		if v.Form == schema.Generated {
			markFiles(job, job.Plugin.FilesByPath[v.Imported.ParentFile().Path()], seen)
		}
	}
	if root := job.Schema.Root; root.Form == schema.Generated && !hasAllMethods(root.GoType) {
		file := job.Plugin.FilesByPath[root.Imported.ParentFile().Path()]
		if reason := obstacle(job, file); reason != "" {
			return fmt.Errorf("%s lacks MarshalVT or UnmarshalVT, and they cannot be generated: %s", root.GoType, reason)
		}
	}

	vt, err := generator.NewGenerator(job.Plugin, []string{"marshal", "size", "unmarshal"}, new(generator.Config))
	if err != nil {
		return err
	}
	vt.Generate()
	return nil
}

// markFiles marks a compiled file to be generated, unless there is an obstacle, and then those that its fields lead to.
func markFiles(job *generate.Job, file *protogen.File, seen map[*protogen.File]bool) {
	if seen[file] {
		return
	}
	seen[file] = true
	file.Generate = obstacle(job, file) == ""
	if !file.Generate {
		return
	}
	var follow func(messages []*protogen.Message)
	follow = func(messages []*protogen.Message) {
		for _, m := range messages {
			for _, field := range m.Fields {
				if field.Message != nil {
					markFiles(job, job.Plugin.FilesByPath[field.Message.Desc.ParentFile().Path()], seen)
				}
			}
			follow(m.Messages)
		}
	}
	follow(file.Messages)
}

// obstacle says why no methods are generated for a compiled file, or returns "".
func obstacle(job *generate.Job, file *protogen.File) string {
	compiled, err := protoregistry.GlobalFiles.FindFileByPath(file.Desc.Path())
	if err != nil || generate.GoTypeIn(compiled) == nil {
		return file.Desc.Path() + " is not in protobuf's registry"
	}
	goType := generate.GoTypeIn(compiled)
	isInModule := goType.PkgPath() == job.Home || strings.HasPrefix(goType.PkgPath()+"/", job.Module+"/")
	switch syntax := file.Desc.Syntax(); {
	case file.Desc.Package() == "google.protobuf":
		return "it is a well-known type, whose package belongs to protobuf itself"
	case !isInModule:
		return "it is declared in another module; name the type in its own package"
	case strings.HasPrefix(goType.Field(0).Tag.Get("protogen"), "opaque."):
		return "vtprotobuf does not support the Opaque API"
	case syntax != protoreflect.Proto2 && syntax != protoreflect.Proto3:
		return "vtprotobuf does not support editions"
	case hasAnyMethod(goType):
		return "it has some of vtprotobuf's methods already; generate the features marshal, unmarshal and size"
	}
	return ""
}

func hasAllMethods(t reflect.Type) bool {
	_, marshals := reflect.PointerTo(t).MethodByName("MarshalVT")
	_, unmarshals := reflect.PointerTo(t).MethodByName("UnmarshalVT")
	return marshals && unmarshals
}

func hasAnyMethod(t reflect.Type) bool {
	// The feature marshal needs the feature size.
	_, sizes := reflect.PointerTo(t).MethodByName("SizeVT")
	_, unmarshals := reflect.PointerTo(t).MethodByName("UnmarshalVT")
	return sizes || unmarshals
}
