//go:build marshalbench_protobuf || marshalbench_vtprotobuf

package message

import "github.com/marshalbench/marshalbench/internal/kit/workload/message/messagepb"

// NewMessage returns an empty protobuf message to decode into.
func (*Small) NewMessage() any { return new(messagepb.Small) }

// ToMessage returns s as a protobuf message.
func (s *Small) ToMessage() (any, error) {
	return &messagepb.Small{Action: s.Action, Key: s.Key}, nil
}

// FromMessage sets s from a message of the type that NewMessage returns.
func (s *Small) FromMessage(message any) {
	from := message.(*messagepb.Small)
	*s = Small{Action: from.Action, Key: from.Key}
}

// NewMessage returns an empty protobuf message to decode into.
func (*Medium) NewMessage() any { return new(messagepb.Medium) }

// ToMessage returns m as a protobuf message.
func (m *Medium) ToMessage() (any, error) {
	return &messagepb.Medium{
		Name:   m.Name,
		Age:    m.Age,
		Height: m.Height,
		Weight: m.Weight,
		Alive:  m.Alive,
		Desc:   m.Desc,
	}, nil
}

// FromMessage sets m from a message of the type that NewMessage returns.
func (m *Medium) FromMessage(message any) {
	from := message.(*messagepb.Medium)
	*m = Medium{
		Name:   from.Name,
		Age:    from.Age,
		Height: from.Height,
		Weight: from.Weight,
		Alive:  from.Alive,
		Desc:   from.Desc,
	}
}

// NewMessage returns an empty protobuf message to decode into.
func (*Large) NewMessage() any { return new(messagepb.Large) }

// ToMessage returns l as a protobuf message.
func (l *Large) ToMessage() (any, error) {
	return &messagepb.Large{
		Name:     l.Name,
		Age:      l.Age,
		Height:   l.Height,
		Weight:   l.Weight,
		Alive:    l.Alive,
		Desc:     l.Desc,
		Nickname: l.Nickname,
		Num:      l.Num,
		Flt:      l.Flt,
		Data:     l.Data,
	}, nil
}

// FromMessage sets l from a message of the type that NewMessage returns.
func (l *Large) FromMessage(message any) {
	from := message.(*messagepb.Large)
	*l = Large{
		Name:     from.Name,
		Age:      from.Age,
		Height:   from.Height,
		Weight:   from.Weight,
		Alive:    from.Alive,
		Desc:     from.Desc,
		Nickname: from.Nickname,
		Num:      from.Num,
		Flt:      from.Flt,
		Data:     from.Data,
	}
}
