package record

// A hook is the body of a wrapper that takes the place of a library's function. It has these variables:
//
//	$wrapped    the call of the library's own function, with all the arguments
//	$receiver   the method's receiver
//	$first      the first parameter
//	$value      the parameter for the Go value
//	$input      the parameter for the JSON, as a []byte
//	$output     the variable named output, as a []byte
//	$recorder   the package recorder
//
// It is compiled under the library's go line, which may be as old as 1.12.
type hook string

// encodes is for a function that returns the JSON, as bytes or as a string.
func encodes() hook {
	return `
	call := $recorder.OfProcess.BeginEncode($value)
	defer call.End()
	output, err := $wrapped
	if err == nil {
		call.Encoded($value, $output)
	}
	return output, err`
}

// decodes is for a function that is given the JSON, as bytes or as a string.
func decodes() hook {
	return `
	call := $recorder.OfProcess.BeginDecode($input, $value)
	defer call.End()
	err := $wrapped
	call.Decoded(err)
	return err`
}

// writes is for a function that writes the JSON. writer is an expression of the type *io.Writer.
func writes(writer hook) hook {
	return `
	call := $recorder.OfProcess.BeginEncode($value)
	defer call.End()
	if call.IsSampled() {
		call.WatchWriter(` + writer + `, $value)
	}
	return $wrapped`
}

// reads is for a function that reads the JSON, first from an io.Reader of what is buffered, and then from a *io.Reader.
func reads(buffered, reader hook) hook {
	return `
	call := $recorder.OfProcess.BeginRead($value)
	defer call.End()
	if call.IsSampled() {
		call.WatchReader(` + buffered + `, ` + reader + `)
	}
	err := $wrapped
	call.Decoded(err)
	return err`
}

// jsonv2MarshalEncode leaves out a value within another, which is written only later and with that.
func jsonv2MarshalEncode() hook {
	return `
	if $first.StackDepth() > 0 || *$first.MarshalbenchWriter() == nil {
		return $wrapped
	}` + writes("$first.MarshalbenchWriter()")
}

// sonicEncodeInto appends to the slice that its first parameter points at.
func sonicEncodeInto() hook {
	return `
	if $first == nil {
		return $wrapped
	}
	call := $recorder.OfProcess.BeginEncode($value)
	defer call.End()
	start := len(*$first)
	err := $wrapped
	if err == nil && start <= len(*$first) {
		call.Encoded($value, (*$first)[start:])
	}
	return err`
}

// sonicDecode decodes one value of the text s, from the position i on.
func sonicDecode() hook {
	return `
	start := $receiver.i
	if start >= len($receiver.s) {
		return $wrapped
	}
	call := $recorder.OfProcess.BeginDecode($recorder.BytesOf($receiver.s[start:]), $value)
	defer call.End()
	err := $wrapped
	call.Decoded(err)
	call.DecodedUpTo($receiver.i - start)
	return err`
}

// segmentioAppend appends to its first parameter.
func segmentioAppend() hook {
	return `
	call := $recorder.OfProcess.BeginEncode($value)
	defer call.End()
	output, err := $wrapped
	if err == nil {
		call.Encoded($value, output[len($first):])
	}
	return output, err`
}

// segmentioParse decodes one value, and returns the rest of the input.
func segmentioParse() hook {
	return `
	call := $recorder.OfProcess.BeginDecode($input, $value)
	defer call.End()
	rest, err := $wrapped
	call.Decoded(err)
	call.DecodedUpTo(len($input) - len(rest))
	return rest, err`
}
