package build

// IsLoaded reports whether the code has been parsed and type-checked.
func (c *Code) IsLoaded() bool { return c.program != nil }
