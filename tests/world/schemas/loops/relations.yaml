bodies: relations.hpp

relations:
  Likes: {fields: {n: i32 = 1}}
  Hunts: {targets: one, fields: {n: i32}}
  ChildOf: {targets: one, acyclic: true, on_target_despawn: despawn}
  Needs: {acyclic: true}
  BoundTo: {on_target_despawn: despawn}

systems:
  list_likes: {run: per pair Likes, args: [entity, target, read Likes, write Log]}
  list_red_likes: {run: per pair Likes, args: [entity, target, write Log], with: [Red], without: [Lit]}
  size_up: {run: per pair Hunts, args: [write Hunts, read target.Extra, read optional Bonus]}
  follow: {run: per pair Hunts, args: [write Value, read target.Value]}
  gather: {run: per pair Likes, args: [write Value, read target.Value]}
  return_likes: {run: per pair Likes, args: [write Likes, sources Likes]}
  feed: {run: per pair Likes, args: [read Likes, write target.Value]}
  inherit: {run: per pair ChildOf, order: targets_first, args: [write Value, read target.Value]}
  list_needs: {run: per pair Needs, order: targets_first, args: [entity, target, write Log]}
  list_ends: {args: [entity, targets Likes, sources Likes, write Log], with: [Red]}
  count_hunters: {args: [write Value, sources Hunts], with: [target of Hunts]}
  lost_likes: {run: per removed Likes, args: [entity, target, read Likes, write Log]}
  lost_hunts: {run: per removed Hunts, args: [entity, target, read Hunts, write Log]}
