// All that firmware may rely on, with maze-solver/ and puzzle-solver/. The other files of the SDK are its inner workings.

export { readFile } from "./build-files";
export { log, panic } from "./console";
export { Grid } from "./containers/grid";
export { Heap } from "./containers/heap";
export { IntArray } from "./containers/int-array";
export { Pool } from "./containers/pool";
export { Queue } from "./containers/queue";
export { RecordArray } from "./containers/record-array";
export { Stack } from "./containers/stack";
export { cardRead8, cardRead16, cardRead32, flashRead16, flashRead32 } from "./devices";
export { Fixed } from "./fixed";
export { LARGE_FONT, SMALL_FONT } from "./fonts";
export { Actor, Side } from "./game/actor";
export { MapObject } from "./game/map-object";
export { TileLayer } from "./game/tile-layer";
export { TileMap } from "./game/tile-map";
export { View } from "./game/view";
export { Anchor } from "./graphics/anchor";
export { clipRect, resetClip, setClip, translate } from "./graphics/clip";
export { Font } from "./graphics/font";
export { drawLine } from "./graphics/line";
export { mixColors, SCREEN_HEIGHT, SCREEN_WIDTH } from "./graphics/screen";
export {
  dimRect,
  drawPixel,
  drawRect,
  fillGradient,
  fillRect,
  fillRoundRect,
  fillScreen,
} from "./graphics/shapes";
export { drawCardPixels, drawRegion, drawSprite, Sprite, Transform } from "./graphics/sprite";
export { drawNumber, drawText } from "./graphics/text";
export {
  card_read as cardRead,
  card_size as cardSize,
  cycles,
  flash_read as flashRead,
  flash_read8 as flashRead8,
  key_states as keyStates,
  millis,
  seed,
  store_read as storeRead,
  store_write as storeWrite,
  tone,
  vibrate,
} from "./handset";
export { Action, gameAction, Key, KeyEvent } from "./keys";
export { loopMelody, playMelody, stopMelody, updateMelody } from "./melody/player";
export { Random } from "./random";
export { reserve, reserveBytes } from "./reserve";
export { loadSaved, Saved, writeSaved } from "./saved";
export { format, TextBuffer } from "./text-buffer";
export { drawProgressBar, drawSoftKeys, drawTitleBar } from "./widgets/bars";
export { drawDialog } from "./widgets/dialog";
export { Menu } from "./widgets/menu";
export { TextField } from "./widgets/text-field";
export { TextPage } from "./widgets/text-page";
export { SOFT_KEYS_HEIGHT, setFonts, setTheme, TITLE_HEIGHT } from "./widgets/theme";
