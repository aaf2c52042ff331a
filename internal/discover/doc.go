// Package discover finds a module's JSON types in its code, names them for workers,
// and maps places in their documents back to fields.
//
// [Find] reads the program that package swap has type-checked. Outside test files, a
// type is a JSON type if
//
//   - it is a struct with a json tag that is no generated protobuf message, or declares a JSON marshaler;
//   - a value of it flows into a JSON call, perhaps through the module's own functions; or
//   - it is a struct, or has marshalers, and another JSON type has it in a field that JSON sees.
//
// [Module.Recorded] adds what the module's tests showed beyond that, and [Module.AddUndeclaredTypes]
// the types without a declaration of the user's, such as []Order.
//
// # Names
//
// Each [Type] has a name that is unique and has no line number in it:
//
//	example.com/shop.Order                          declared at package level
//	example.com/shop.Page[example.com/shop.Order]   an instance of a generic type
//	example.com/shop.request                        declared in a function
//	example.com/shop.Server.create.request          the same, where request alone is ambiguous
//	example.com/shop.Server.create.reply            an anonymous struct, in the variable reply
//	example.com/shop.Server.create.struct#2         the function's second one without a variable
//
// A worker cannot refer to a type that a function declares, so its symbol has a
// [target.Copy] at package level. Such a type has no methods of its own, so the copy has the same JSON.
//
// # Related types
//
// [Relate] serves a run on one target. It finds the types that reflection cannot: the implementations
// of the target's interfaces, and the variants, which its marshalers hand to a JSON library.
//
// # Libraries
//
// [Module.CountCalls] says which libraries the code calls, and [Module.Registrations]
// which codecs it gives them. An audit chooses its baseline by those calls.
//
// # Fields
//
// [Module.Locate] finds the field for a JSON Pointer, and [Module.Blame] the field for
// which a library refuses a whole type. [Module.Parts] cuts a document into documents
// for the types within it.
//
// # Migrations
//
// A [TagSearch] finds the edits of json tags that bring a library closer to encoding/json. For a
// type that neither those nor an option mends, [Module.Containing] and [Module.CallsOn] say which
// other types, and which calls, must stay on the old library with it.
package discover
