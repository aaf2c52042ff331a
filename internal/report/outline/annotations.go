package outline

// Annotations are a report for a service that shows notes beside the code, as CI does on a pull request.
type Annotations struct {
	// Summary has the sentences of the answer.
	Summary []string
	// Notes are in the order in which to show those of one level, if not all can be.
	Notes []Annotation
}

// An Annotation is a note on a line of code, or on the whole run if File is empty.
type Annotation struct {
	Level Level
	// File is relative to the root of the repository. Line is 0 for the whole file.
	File  string
	Line  int
	Title string
	Lines []string
}

// A Level says how serious an annotation is.
type Level string

// The levels.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Notice  Level = "notice"
)
