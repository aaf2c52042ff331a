package build

// InferredPackage is the import path of a type that was inferred from the samples.
const InferredPackage = "marshalbench.invalid/inferred"

// AddInferred makes a Go file the package [InferredPackage], in a module beside the user's.
func (b *Builder) AddInferred(source string) error {
	module := files{"go.mod": "module " + InferredPackage + "\n\n" + goLine, "inferred.go": source}
	dir, err := b.cache.ensure(inferredKind, module.key(), module.write)
	if err != nil {
		return err
	}
	_, err = b.project.addModule(dir)
	return err
}
