# Everything that threads must merge in order: commands, spawned handles, events, marks and random streams.
name: hive
bodies: systems.hpp

components:
  Place:  {fields: {x: f32, y: f32}}
  Nectar: {fields: {held: u32}}
  Age:    {fields: {ticks: u32}}
  Queen:  {}
  Tired:  {storage: sparse, fields: {left: u32}}
  Probe:  {fields: {number: u32, value: f32 = 1}}

relations:
  Follows: {targets: one, fields: {gap: f32}}

events:
  Buzz: {fields: {from: entity, loudness: u32}}

resources:
  Heard:  {fields: {digest: u64, count: u64}}
  Born:   {fields: {digest: u64}}
  Gaps:   {fields: {digest: u64}}
  Orders: {fields: {probing: bool, meeting: bool, throw_from: u32 = 0xffffffff}}
  Left:   {fields: {met: bool}}
  Right:  {fields: {met: bool}}

systems:
  wander:     {args: [write Place, random], without: [Tired]}
  gather:     {args: [entity, write Nectar, random, send Buzz]}
  breed:      {args: [entity, write Age, read optional Queen, random, commands]}
  swarm:      {run: once, args: [random, commands, send Buzz]}
  rest:       {args: [entity, write Tired, commands]}
  follow:     {run: per pair Follows, args: [write Follows, write Place, read target.Place]}
  deliver:    {args: [entity, read Nectar, commands, send Buzz], changed: [Nectar]}
  welcome:    {args: [entity, write Born], added: [Age]}
  measure:    {run: per pair Follows, args: [entity, write Gaps], changed: [Follows]}
  listen:     {run: per event Buzz, args: [read Buzz, write Heard]}
  probe:      {args: [write Probe, read Orders], when: Orders.probing}
  meet_left:  {run: once, args: [write Left], when: Orders.meeting}
  meet_right: {run: once, args: [write Right], when: Orders.meeting}
