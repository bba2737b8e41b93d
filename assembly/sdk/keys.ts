/** The codes that `key(code, event)` receives. */
export const enum Key {
  NUM0 = 48,
  NUM1 = 49,
  NUM2 = 50,
  NUM3 = 51,
  NUM4 = 52,
  NUM5 = 53,
  NUM6 = 54,
  NUM7 = 55,
  NUM8 = 56,
  NUM9 = 57,
  STAR = 42,
  HASH = 35,
  UP = -1,
  DOWN = -2,
  LEFT = -3,
  RIGHT = -4,
  SELECT = -5,
  SOFT_LEFT = -6,
  SOFT_RIGHT = -7,
  CLEAR = -8,
  SEND = -10,
  END = -11,
}

export const enum KeyEvent {
  PRESSED = 1,
  REPEATED = 2,
  RELEASED = 3,
}

/** MIDP's game actions. `keyStates()` has bit `1 << action` for each. */
export const enum Action {
  NONE = 0,
  UP = 1,
  LEFT = 2,
  RIGHT = 5,
  DOWN = 6,
  FIRE = 8,
  GAME_A = 9,
  GAME_B = 10,
  GAME_C = 11,
  GAME_D = 12,
}

/** What a key means to a game on a Series 60 phone. */
export function gameAction(code: i32): Action {
  switch (code) {
    case Key.UP:
    case Key.NUM2:
      return Action.UP;
    case Key.LEFT:
    case Key.NUM4:
      return Action.LEFT;
    case Key.RIGHT:
    case Key.NUM6:
      return Action.RIGHT;
    case Key.DOWN:
    case Key.NUM8:
      return Action.DOWN;
    case Key.SELECT:
    case Key.SEND:
    case Key.NUM5:
      return Action.FIRE;
    case Key.NUM7:
      return Action.GAME_A;
    case Key.NUM9:
      return Action.GAME_B;
    case Key.STAR:
      return Action.GAME_C;
    case Key.HASH:
      return Action.GAME_D;
    default:
      return Action.NONE;
  }
}
