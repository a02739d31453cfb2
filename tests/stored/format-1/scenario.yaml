version: 1
name: Format 1
floors:
  lower:
    elevation: 0.0
    area: GEOMETRYCOLLECTION (POLYGON ((10 0, 10 10, 0 10, 0 0, 10 0)), POLYGON ((9.2 10, 9.2 11.2, 8 11.2, 8 10, 9.2 10)))
    obstacles: []
    walls: []
  upper:
    elevation: 3.0
    area: GEOMETRYCOLLECTION (POLYGON ((10 0, 10 10, 0 10, 0 0, 10 0)), POLYGON ((2 10, 2 11.2, 0.8 11.2, 0.8 10, 2 10)))
    obstacles: []
    walls: []
stairs:
  flight:
    bottom:
      floor: lower
      line:
      - [8.0, 10.0]
      - [8.0, 11.2]
    top:
      floor: upper
      line:
      - [2.0, 10.0]
      - [2.0, 11.2]
    kind: stair
    riser: null
    tread: null
exits:
  door:
    floor: lower
    line:
    - [10.0, 4.5]
    - [10.0, 5.5]
    area: null
    max_flow: 1.37
    opens: null
    closes: null
occupants:
  lot0:
    floor: upper
    area: null
    count: 5
    density: null
    positions: null
    seats: null
    profile: {adults: 1.0}
    pre_movement:
      uniform: [0.0, 5.0]
    speed: 1.0
    exits: null
    exit_choice: quickest
    knows: null
    herding: 0.7
    groups:
      share: 0.6
      size: [2, 4]
    hears_alarm: true
  lot1:
    floor: lower
    area: null
    count: null
    density: null
    positions: null
    seats:
      origin: [2.0, 4.0]
      facing: 90.0
      rows: 1
      row: '3'
      seat_width: 0.5
      seat_depth: 0.45
      legroom: 0.45
      filled_rows: null
      gap: 0
    profile: {adults: 1.0}
    pre_movement: 0.0
    speed: 1.0
    exits: null
    exit_choice: quickest
    knows: null
    herding: 0.7
    groups: null
    hears_alarm: true
profiles:
  adults:
    speed:
      normal: {mean: 1.34, sd: 0.2, min: 0.84, max: 1.84}
    stair_down:
      normal: {mean: 0.8, sd: 0.12, min: 0.5, max: 1.1}
    stair_up:
      normal: {mean: 0.62, sd: 0.09, min: 0.4, max: 0.84}
    radius: 0.2
    mass: 70.0
    time_gap: 1.35
    wheelchair: false
hazards:
  bin:
    floor: lower
    type: fire
    position: [1.0, 9.0]
    radius: 0.3
    spread: 0.0
    starts: 0.0
    ends: null
    noticed: in_sight
smoke:
  fds: null
  zones:
  - {floor: lower, area: 'POLYGON ((3 7, 3 10, 0 10, 0 7, 3 7))', extinction: 0.1, co: 100.0, hcn: 0.0, co2: 0.0, o2: 20.9, temperature: 20.0, radiation: 0.0}
  speed_law: frantzich_nilsson
  avoid: 0.3
alarm:
  detection: 0.0
  after: 2.0
  floors: {}
broadcast:
  after: 3.0
  floors: {}
  use: []
  avoid: []
  text: null
word_of_mouth: 3.0
criteria: {time: 120.0, visibility: 10.0, fed: 0.3, fed_heat: 0.3, temperature: null}
model:
  type: continuous
  literal: false
  steps_per_second: 48
  looks_per_second: 4
  weights: {exit: 0.5, herding: 0.3, repulsion: -0.05, friction: -0.05, fire: -0.1}
  friction_coefficient: 0.5
measure:
  foot:
    floor: lower
    line:
    - [8.0, 10.0]
    - [8.0, 11.2]
    area: null
  door: {floor: lower, line: null, area: 'POLYGON ((10 4, 10 6, 8 6, 8 4, 10 4))'}
view:
  project: null
  author: null
  scene: null
  person: null
  lights: []
  cameras: {}
time_limit: 3600.0
