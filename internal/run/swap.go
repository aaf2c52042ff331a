package run

import "context"

// A Swap says which calls of encoding/json a candidate takes over.
type Swap string

func (p *pipeline) addDeep(context.Context) error { return nil }

func (p *pipeline) proveSwaps(context.Context) error { return nil }
