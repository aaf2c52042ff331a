package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/bufbuild/protocompile"
	_ "github.com/planetscale/vtprotobuf/features/marshal" // registers the feature
	_ "github.com/planetscale/vtprotobuf/features/size"
	_ "github.com/planetscale/vtprotobuf/features/unmarshal"
	"github.com/planetscale/vtprotobuf/generator"
	gengo "google.golang.org/protobuf/cmd/protoc-gen-go/internal_gengo"
	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/pluginpb"

	"github.com/marshalbench/marshalbench/internal/kit/workload"
)

// unwantedLines matches two lines that vtprotobuf writes: the obsolete form of its
// build constraint, and a version number that it wrongly takes from this program.
var unwantedLines = regexp.MustCompile(`(?m)^// (\+build|protoc-gen-go-vtproto version:).*\n`)

// generate returns the code for the schemas dir/FAMILY/PACKAGE/*.proto, by path.
func generate(ctx context.Context, dir string) (map[string]string, error) {
	schemas, err := fs.Glob(os.DirFS(dir), "*/*/*.proto")
	if err != nil {
		return nil, err
	}
	if len(schemas) == 0 {
		return nil, fmt.Errorf("no schemas under %s", dir)
	}
	request, err := compile(ctx, dir, schemas)
	if err != nil {
		return nil, err
	}
	response, err := runPlugins(request)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, file := range response.GetFile() {
		files[filepath.Join(dir, file.GetName())] = unwantedLines.ReplaceAllString(file.GetContent(), "")
	}
	return files, nil
}

// compile parses the schemas into a request for the plugins, as protoc would.
// It does not support schemas that import others.
func compile(ctx context.Context, dir string, schemas []string) (*pluginpb.CodeGeneratorRequest, error) {
	compiler := protocompile.Compiler{
		Resolver:       &protocompile.SourceResolver{ImportPaths: []string{dir}},
		SourceInfoMode: protocompile.SourceInfoStandard,
	}
	files, err := compiler.Compile(ctx, schemas...)
	if err != nil {
		return nil, err
	}
	request := &pluginpb.CodeGeneratorRequest{FileToGenerate: schemas, Parameter: new("paths=source_relative")}
	for _, file := range files {
		request.ProtoFile = append(request.ProtoFile, protodesc.ToFileDescriptorProto(file))
	}
	return request, nil
}

// runPlugins runs protoc-gen-go and protoc-gen-go-vtproto.
func runPlugins(request *pluginpb.CodeGeneratorRequest) (*pluginpb.CodeGeneratorResponse, error) {
	plugin, err := protogen.Options{}.New(request)
	if err != nil {
		return nil, err
	}
	for _, file := range plugin.Files {
		gengo.GenerateFile(plugin, file)
	}
	vtGenerator, err := generator.NewGenerator(plugin, []string{"marshal", "size", "unmarshal"}, &generator.Config{
		BuildTag: workload.Tag("vtprotobuf"),
	})
	if err != nil {
		return nil, err
	}
	vtGenerator.Generate()

	response := plugin.Response()
	if response.Error != nil {
		return nil, errors.New(response.GetError())
	}
	return response, nil
}
