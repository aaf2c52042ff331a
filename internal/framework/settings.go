package framework

import "strings"

// This file has the frameworks whose library is chosen by a setting. A template is Go source in
// which ${Marshal} and the like stand for the library's functions, and ${Decoder.Decode} for a
// call that decodes from the variable dec into v.

// echo's lines do what its own serializer does: they end the response with a newline, and
// read one value from the request. echo answers 400 for any error from Deserialize.
func echo(module, contextType string) Framework {
	const template = `
// jsonSerializer is for echo. After e := echo.New(), add: e.JSONSerializer = jsonSerializer{}
type jsonSerializer struct{}

func (jsonSerializer) Serialize(c CONTEXT, v any, indent string) error {
	var data []byte
	var err error
	if indent == "" {
		data, err = ${Marshal}(v)
	} else {
		data, err = ${MarshalIndent}(v, "", indent)
	}
	if err != nil {
		return err
	}
	_, err = c.Response().Write(append(data, '\n'))
	return err
}

func (jsonSerializer) Deserialize(c CONTEXT, v any) error {
	dec := ${NewDecoder}(c.Request().Body)
	return ${Decoder.Decode}
}`
	return Framework{Name: "echo", Module: module, Setting: Setting{
		Title:    "Echo.JSONSerializer",
		Package:  module,
		Names:    []string{"JSONSerializer"},
		template: strings.ReplaceAll(template, "CONTEXT", contextType),
		imports:  []string{module},
	}}
}

func fiber(module string) Framework {
	const template = `
// withJSON is for fiber, as in: app := fiber.New(withJSON(fiber.Config{}))
func withJSON(config fiber.Config) fiber.Config {
	config.JSONEncoder = ${Marshal}
	config.JSONDecoder = ${Unmarshal}
	return config
}`
	return Framework{Name: "fiber", Module: module, Setting: Setting{
		Title:    "Config.JSONEncoder and Config.JSONDecoder",
		Package:  module,
		Names:    []string{"JSONEncoder", "JSONDecoder"},
		template: template,
		imports:  []string{module},
	}}
}

func resty() Framework {
	const module = "github.com/go-resty/resty/v2"
	const template = `
// newRestyClient takes the place of resty.New.
func newRestyClient() *resty.Client {
	return resty.New().
		SetJSONMarshaler(${Marshal}).
		SetJSONUnmarshaler(${Unmarshal})
}`
	return Framework{Name: "resty", Module: module, Setting: Setting{
		Title:    "SetJSONMarshaler and SetJSONUnmarshaler",
		Package:  module,
		Names:    []string{"SetJSONMarshaler", "SetJSONUnmarshaler", "JSONMarshal", "JSONUnmarshal"},
		template: template,
		imports:  []string{module},
	}}
}
