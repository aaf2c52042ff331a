package wire

// A Placement tells the generator of a schema where its code for one target will stand.
type Placement struct {
	// Home is the target's package as reflection names it, and HomeName is its name. The conversions go there.
	Home     string `json:"home"`
	HomeName string `json:"home_name"`
	// Module is the path of that package's module.
	Module string `json:"module"`
	// Messages is the import path of a new package for the schema's messages.
	Messages string `json:"messages"`
	// Alias is a name for the target, which the host declares in Home.
	Alias string `json:"alias"`
	// Form is the name for the function in Home that returns the conversions, as a *codec.Form.
	Form string `json:"form"`
	// Index keeps the names in the code apart from those for the worker's other targets.
	Index int `json:"index"`
}

// Code is what the generator of a schema has made for one target.
type Code struct {
	// Schema is the text of a .proto file. It is empty if the target is a generated message already.
	Schema string `json:"schema,omitempty"`
	Files  []File `json:"files,omitempty"`
	// HasForm is set if the files declare [Placement.Form]. Otherwise the library takes the target itself.
	HasForm bool `json:"has_form,omitempty"`
	// Unavailable says why there is no code.
	Unavailable string `json:"unavailable,omitempty"`
}

// A File is Go source for a package.
type File struct {
	// Package is as reflection names it. Name is the same only for files with the same declarations.
	Package string `json:"package"`
	Name    string `json:"name"`
	Source  string `json:"source"`
}
