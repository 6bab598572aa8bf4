enums:
  Mood: {values: [calm, alert, asleep]}
  Layer: {flags: [player, enemy, wall]}

types:
  Range: {fields: {low: f32 = -1, high: f32 = 1}}
  Limits: {fields: {range: Range, steps: {type: i16, count: 3, default: [1, 2, 3]}}}
  Squad: {fields: {members: list<entity>, ready: list<bool>}}
  Texture: {cpp: "std::shared_ptr<int>", include: <memory>}
  Tracked: {cpp: foreign::Tracked, include: foreign.hpp}
  Lanes: {cpp: foreign::Lanes, include: foreign.hpp}
  Handle: {cpp: foreign::Handle, include: foreign.hpp, copy: false}
