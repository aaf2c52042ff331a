// Package generate makes the code with which a worker runs protobuf on a target: the messages of
// a derived schema, and the conversions between those and the target.
//
// It calls protoc-gen-go as a library, so it needs no protoc. It is built around the targets as
// a worker is. So it sees them by reflection, and has the same version of protobuf as the worker.
package generate

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	gengo "google.golang.org/protobuf/cmd/protoc-gen-go/internal_gengo"
	"google.golang.org/protobuf/compiler/protogen"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf/schema"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// Library returns a library that offers no operation, and only generates code.
func Library() codec.Library { return LibraryWith(func(*Job) error { return nil }) }

// LibraryWith is like [Library], and lets another plugin add its files to the job.
func LibraryWith(plugin func(*Job) error) codec.Library {
	return codec.Library{
		Configs: map[string]codec.Codec{"": {}},
		Generate: func(target reflect.Type, samples []any, at wire.Placement) (wire.Code, error) {
			job, err := newJob(target, samples, at)
			if err != nil {
				return wire.Code{}, err
			}
			if err := plugin(job); err != nil {
				return wire.Code{}, err
			}
			return job.code()
		},
	}
}

// A Job is the generation of code for one target.
type Job struct {
	wire.Placement
	Schema *schema.Schema
	// Plugin has the schema's file, if it has messages, and all the files that it imports.
	// Only the schema's is marked to be generated.
	Plugin *protogen.Plugin
	// file is the schema's, or nil.
	file *protogen.File
}

func newJob(target reflect.Type, samples []any, at wire.Placement) (*Job, error) {
	derived, err := schema.Derive(target, at.Home)
	if err != nil {
		return nil, err
	}
	derived.FitIntegers(samples)
	derived.Package = protoPackage(at)

	job := &Job{Placement: at, Schema: derived}
	job.Plugin, err = newPlugin(derived, at)
	if err != nil {
		return nil, fmt.Errorf("protoc-gen-go refuses the schema: %w", err)
	}
	job.file = job.Plugin.FilesByPath[protoPath(at)]
	return job, nil
}

var notInProtoName = regexp.MustCompile(`^\d+|\W`)

// protoPackage returns a name that the user's own schemas will not have, since a program may have each message only once.
func protoPackage(at wire.Placement) string {
	name := "marshalbench"
	if at.Index > 0 {
		name += fmt.Sprint(at.Index)
	}
	return strings.TrimSuffix(name+"."+notInProtoName.ReplaceAllString(at.HomeName, ""), ".")
}

func protoPath(at wire.Placement) string { return fmt.Sprintf("marshalbench/schema%d.proto", at.Index) }

// code generates the messages and the conversions, and returns those with what another plugin has generated.
func (j *Job) code() (wire.Code, error) {
	var code wire.Code
	if j.file != nil {
		code.Schema = j.Schema.Text()
		gengo.GenerateFile(j.Plugin, j.file)
	}
	var err error
	code.Files, err = filesOf(j.Plugin)
	if err != nil {
		return wire.Code{}, err
	}

	isMessage := j.Schema.Root.Form == schema.Generated && !j.Schema.Root.ByPointer
	if isMessage {
		return code, nil
	}
	source, err := conversions(j)
	code.HasForm = true
	code.Files = append(code.Files, wire.File{Package: j.Home, Name: j.Form, Source: source})
	return code, err
}
