package codec

// A Form converts between the target and a library's native type for it, such as
// a generated message. That happens off the clock. A target is always passed as a pointer.
type Form struct {
	// New returns the function that makes an empty value to decode into.
	New func(target any) func() any
	// From returns the native value to encode.
	From func(target any) (native any, err error)
	// To fills an empty target from a native value that was decoded.
	To func(native, target any) error
}

// Converting names the configuration of a library from [WithForm] that converts on the clock.
const Converting = "converting"

// WithForm returns the library whose one codec works on the native values of a form. The
// form may be nil, if the target is such a value. Otherwise there is also the configuration [Converting].
func WithForm(form *Form, native Codec) Library {
	native.Form = form
	library := Library{Configs: map[string]Codec{"": native}}
	if form == nil {
		return library
	}
	library.Configs[Converting] = Codec{
		OtherFormat: native.OtherFormat,
		Marshal: func(target any) ([]byte, error) {
			v, err := form.From(target)
			if err != nil {
				return nil, err
			}
			return native.Marshal(v)
		},
		Unmarshal: func(data []byte, target any) error {
			v := form.New(target)()
			if err := native.Unmarshal(data, v); err != nil {
				return err
			}
			return form.To(v, target)
		},
	}
	return library
}
