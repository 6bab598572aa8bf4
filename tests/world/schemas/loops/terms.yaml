bodies: terms.hpp

components:
  Dice: {fields: {unit: f32, face: u32, first: u64, second: u64}}

resources:
  Total: {fields: {n: i32}}

queries:
  Reds: {args: [entity, read Value, read optional Bonus], with: [Red], without: [Lit]}

systems:
  add_bonus: {args: [write Value, read Bonus]}
  add_to_extra: {args: [write Extra, read Value]}
  read_optionals: {args: [write Value, read optional Bonus, read optional Extra]}
  write_optionals: {args: [read Value, write optional Bonus, write optional Extra]}
  divide_lit: {args: [write Value, read Bonus], with: [Lit]}
  list_entities: {args: [entity, write Log]}

  # Each sets its own bit of Value.
  with_both: {args: [write Value], with: [Red, Blue]}
  with_sparse: {args: [write Value], with: [Lit, Extra]}
  without_either: {args: [write Value], without: [Red, Extra]}
  any_colour: {args: [write Value], any_of: [Blue, Lit]}
  only_source: {args: [write Value], with: [Likes], without: [target of Likes]}
  liked_or_red: {args: [write Value], any_of: [target of Likes, Red], without: [Likes]}

  sum_values: {args: [read Value, write Total]}
  add_total: {args: [write Value, read Total]}
  increment: {args: [write Value]}
  copy_linked: {args: [write Value, read Link, read any Value]}
  negate: {args: [write Value]}
  look_up_extra: {args: [write Value, read Link, read any Extra]}
  copy_linked_extra: {args: [write optional Extra, read Link, read any Extra]}
  pass_on: {args: [read Value, read Link, write any Value]}
  take_ticket: {args: [write Bonus, read Link, write any Value]}
  sum_reds: {args: [write Value, write Link, read Reds]}
  roll: {args: [write Dice, random]}
  roll_again: {args: [write Dice, random]}
  roll_per_pair: {run: per pair Likes, args: [random, write Log]}
  roll_per_event: {run: per event Echo, args: [random, write Log]}
  roll_per_removal: {run: per removed Dice, args: [random, write Log]}
  roll_once: {run: once, args: [random, write Log]}
  split: {args: [entity, read Value, commands]}
  risk: {args: [entity, write Value, commands, send Echo]}
  use_world: {run: once, args: [world]}
  first_effect: {args: [read Value], effects: true}
  second_effect: {args: [write Value], effects: true}
