bodies: changes.hpp

components:
  Level: {fields: {small: u8, n: i32, ratio: f32}}  # with padding, which is no part of the value
  Glow: {storage: sparse, fields: {n: i32}}

relations:
  Trusts: {fields: {n: i32}}

systems:
  changed_levels: {args: [entity, write Log], changed: [Level]}
  added_levels: {args: [entity, write Log], added: [Level]}
  changed_either: {args: [entity, write Log], changed: [Level, Glow]}
  changed_reds: {args: [entity, write Log], changed: [Level], with: [Red], without: [Lit]}
  added_tags: {args: [entity, write Log], added: [Blue, Lit]}
  clamp_level: {args: [write Level]}
  count_change: {args: [write Value], changed: [Level]}
  clamp_optional: {args: [write optional Level, write optional Glow], with: [Red]}
  clamp_linked: {args: [read Link, write any Level]}
  clamp_targets: {run: per pair Trusts, args: [write target.Level]}
  raise_changed: {args: [write Level], changed: [Level]}
  clamp_trust: {run: per pair Trusts, args: [write Trusts]}
  changed_trust: {run: per pair Trusts, args: [entity, target, write Log], changed: [Trusts]}
  added_trust: {run: per pair Trusts, args: [entity, target, write Log], added: [Trusts]}
  changed_trusters: {args: [entity, write Log], changed: [Trusts]}
  trust_in_extras: {run: per pair Trusts, args: [target, read target.Extra, write Log], added: [Trusts]}
  trust_of_changed: {run: per pair Trusts, args: [entity, target, write Log], changed: [Level]}
