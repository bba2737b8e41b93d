import { panic } from "../console";
import { Fixed } from "../fixed";
import { Area } from "../graphics/clip";
import { drawRegion, FLIP_X, FLIP_Y, Sprite, SWAP_AXES, Transform } from "../graphics/sprite";
import { reserve } from "../reserve";
import { intersect, meetsTiles, Placement, pixelsMeet, roomAhead, setBox } from "./collision";
import { TileLayer } from "./tile-layer";

/** The sides of an actor that touched a tile, joined by `|`. */
export const enum Side {
  NONE = 0,
  LEFT = 1,
  RIGHT = 2,
  TOP = 4,
  BOTTOM = 8,
}

/** Something in the world that is animated, moves and collides, after MIDP's Sprite. Extend it with your own fields. */
@unmanaged
export class Actor {
  /** Where its reference point lies. */
  x: i32;
  y: i32;
  /** What `move` adds, in `Fixed` pixels. */
  speedX: i32;
  speedY: i32;
  /** Mirrors and turns the frame and the collision box about the reference point. */
  transform: Transform;
  /** A hidden actor is not drawn. It still collides. */
  hidden: bool;
  // An underscore keeps the private names out of the way of a class that extends this one.
  private _ticks: u8;
  private _ticksPerFrame: u8;
  private _sheet: Sprite;
  private _sequence: StaticArray<u8> | null;
  private _frame: i32;
  private _fractionX: u16;
  private _fractionY: u16;
  // The frame that is shown, in the sheet.
  private _cellLeft: u16;
  private _cellTop: u16;
  private _cellWidth: u16;
  private _cellHeight: u16;
  // These lie in the frame, before any transform.
  private _referenceX: i16;
  private _referenceY: i16;
  private _boxLeft: i16;
  private _boxTop: i16;
  private _boxWidth: u16;
  private _boxHeight: u16;

  /**
   * Cuts `sheet` into frames, numbered row by row from 0, and shows the first. With no size, all of it is one frame.
   * The collision box becomes the whole frame.
   */
  setSheet(sheet: Sprite, frameWidth: i32 = 0, frameHeight: i32 = 0): void {
    if (frameWidth === 0) frameWidth = sheet.width;
    if (frameHeight === 0) frameHeight = sheet.height;
    if (frameWidth <= 0 || frameHeight <= 0 || sheet.width % frameWidth || sheet.height % frameHeight) {
      panic("Actor.setSheet needs a sheet that is a whole number of frames wide and high");
    }
    this._sheet = sheet;
    this._cellWidth = <u16>frameWidth;
    this._cellHeight = <u16>frameHeight;
    this._sequence = null;
    this._ticks = this._ticksPerFrame = 0;
    this.setCollisionBox(0, 0, frameWidth, frameHeight);
    this.frame = 0;
  }

  /** The point of the frame that lies at `x`, `y`. It is a corner between pixels: 8, 16 is the foot of a 16 by 16 frame. */
  setReferencePoint(x: i32, y: i32): void {
    this._referenceX = <i16>x;
    this._referenceY = <i16>y;
  }

  /** The part of the frame that collides. */
  setCollisionBox(left: i32, top: i32, width: i32, height: i32): void {
    if ((width | height) < 0) panic("Actor.setCollisionBox needs a width and a height of at least 0");
    this._boxLeft = <i16>left;
    this._boxTop = <i16>top;
    this._boxWidth = <u16>width;
    this._boxHeight = <u16>height;
  }

  /**
   * Chooses the frames to go through, or with null all of the sheet, and how many calls of `animate` each lasts.
   * A sequence that is playing already goes on, so this can be called in every tick.
   */
  setSequence(frames: StaticArray<u8> | null, ticksPerFrame: i32 = 1): void {
    if (<u32>(ticksPerFrame - 1) >= 255) panic("Actor.setSequence needs 1 to 255 ticks for each frame");
    this._ticksPerFrame = <u8>ticksPerFrame;
    if (changetype<usize>(frames) === changetype<usize>(this._sequence)) return;
    this._sequence = frames;
    this._ticks = 0;
    this.frame = 0;
  }

  /** The length of the sequence. */
  get frameCount(): i32 {
    const frames = this._sequence;
    return frames ? frames.length : this._columns() * (this._sheet.height / this._cellHeight);
  }

  /** The place in the sequence. */
  get frame(): i32 {
    return this._frame;
  }

  set frame(index: i32) {
    if (<u32>index >= <u32>this.frameCount) panic("Actor's frame is not in its sequence");
    const frames = this._sequence;
    const shown = frames ? <i32>unchecked(frames[index]) : index;
    const columns = this._columns();
    const top = (shown / columns) * this._cellHeight;
    if (top >= this._sheet.height) panic("Actor's sequence has a frame that is not in its sheet");
    this._frame = index;
    this._cellLeft = <u16>((shown % columns) * this._cellWidth);
    this._cellTop = <u16>top;
  }

  /** After the last frame comes the first. */
  nextFrame(): void {
    this.frame = this.frame + 1 < this.frameCount ? this.frame + 1 : 0;
  }

  prevFrame(): void {
    this.frame = (this.frame > 0 ? this.frame : this.frameCount) - 1;
  }

  /** Counts one tick, and goes on to the next frame when that is due. */
  animate(): void {
    if (++this._ticks < this._ticksPerFrame) return;
    this._ticks = 0;
    this.nextFrame();
  }

  // The collision box, in the world. `right` and `bottom` are just outside it.

  get left(): i32 {
    return this._box().left;
  }

  get top(): i32 {
    return this._box().top;
  }

  get right(): i32 {
    return this._box().right;
  }

  get bottom(): i32 {
    return this._box().bottom;
  }

  draw(): void {
    this._checkSheet();
    if (this.hidden) return;
    const frame = this._outline();
    drawRegion(
      this._sheet,
      this._cellLeft,
      this._cellTop,
      this._cellWidth,
      this._cellHeight,
      frame.left,
      frame.top,
      0,
      this.transform,
    );
  }

  /** Whether its collision box overlaps a rectangle of the world. */
  overlaps(x: i32, y: i32, width: i32, height: i32): bool {
    return intersect(this._box(), x, y, width, height);
  }

  /** Whether the two collision boxes overlap. By pixel, two opaque pixels must also meet there. */
  collidesWith(other: Actor, byPixel: bool = false): bool {
    const common = reserve<Area>();
    const theirs = other._box();
    setBox(common, theirs.left, theirs.top, theirs.width, theirs.height);
    const own = this._box();
    if (!intersect(common, own.left, own.top, own.width, own.height)) return false;
    if (!byPixel) return true;
    const a = reserve<Placement>();
    const b = reserve<Placement>();
    return this._place(a, common) && other._place(b, common) && pixelsMeet(common, a, b);
  }

  /** Whether its collision box overlaps a solid tile. By pixel, two opaque pixels must also meet there. */
  collidesWithTiles(layer: TileLayer, byPixel: bool = false): bool {
    const box = this._box();
    if (!byPixel) return meetsTiles(box, layer, null);
    const picture = reserve<Placement>();
    return this._place(picture, box) && meetsTiles(box, layer, picture);
  }

  /**
   * Moves by its speed, across and then up or down, until its box touches a solid tile. However fast it goes, it passes
   * through none. `platforms` stop only a fall. Returns the sides that it pressed against a tile, where the speed becomes 0.
   */
  move(walls: TileLayer | null = null, platforms: TileLayer | null = null): Side {
    let touched = Side.NONE;
    const acrossBy = this.speedX + this._fractionX;
    this._fractionX = <u16>acrossBy;
    if (this._slide(false, this.speedX, Fixed.toInt(acrossBy), walls, null)) {
      touched |= this.speedX > 0 ? Side.RIGHT : Side.LEFT;
      this.speedX = 0;
      this._fractionX = 0;
    }
    const downBy = this.speedY + this._fractionY;
    this._fractionY = <u16>downBy;
    if (this._slide(true, this.speedY, Fixed.toInt(downBy), walls, this.speedY > 0 ? platforms : null)) {
      touched |= this.speedY > 0 ? Side.BOTTOM : Side.TOP;
      this.speedY = 0;
      this._fractionY = 0;
    }
    return touched;
  }

  /** Returns whether it ends against a tile. It looks one pixel further than it goes, so a resting actor feels the floor. */
  private _slide(vertical: bool, speed: i32, pixels: i32, a: TileLayer | null, b: TileLayer | null): bool {
    if (speed === 0) return false;
    const direction = speed > 0 ? 1 : -1;
    const wanted = abs(pixels);
    const box = this._box();
    let room = wanted + 1;
    if (a) room = roomAhead(box, a, vertical, direction, room);
    if (b) room = roomAhead(box, b, vertical, direction, room);
    if (vertical) this.y += min(room, wanted) * direction;
    else this.x += min(room, wanted) * direction;
    return room <= wanted;
  }

  /** The collision box in the world. All actors share the result, so the next call overwrites it. */
  private _box(): Area {
    const box = reserve<Area>();
    this._toWorld(box, this._boxLeft, this._boxTop, this._boxWidth, this._boxHeight);
    return box;
  }

  /** Where the whole frame lies in the world. */
  private _outline(): Area {
    const box = reserve<Area>();
    this._toWorld(box, 0, 0, this._cellWidth, this._cellHeight);
    return box;
  }

  private _toWorld(box: Area, left: i32, top: i32, width: i32, height: i32): void {
    const transform = this.transform;
    left -= this._referenceX;
    top -= this._referenceY;
    if (transform & FLIP_X) left = -left - width;
    if (transform & FLIP_Y) top = -top - height;
    if (transform & SWAP_AXES) setBox(box, this.x + top, this.y + left, height, width);
    else setBox(box, this.x + left, this.y + top, width, height);
  }

  /** Says how the frame's pixels lie in the world, and narrows `box` to them. False if none is in it. */
  private _place(picture: Placement, box: Area): bool {
    this._checkSheet();
    const transform = this.transform;
    const stride = this._sheet.width;
    const frame = this._outline();
    const column = <i32>this._cellLeft + (transform & FLIP_X ? <i32>this._cellWidth - 1 : 0);
    const row = <i32>this._cellTop + (transform & FLIP_Y ? <i32>this._cellHeight - 1 : 0);
    const columnStep = transform & FLIP_X ? -1 : 1;
    const rowStep = transform & FLIP_Y ? -stride : stride;
    picture.sprite = changetype<i32>(this._sheet);
    picture.stepX = transform & SWAP_AXES ? rowStep : columnStep;
    picture.stepY = transform & SWAP_AXES ? columnStep : rowStep;
    picture.start = row * stride + column - frame.left * picture.stepX - frame.top * picture.stepY;
    return intersect(box, frame.left, frame.top, frame.width, frame.height);
  }

  private _columns(): i32 {
    this._checkSheet();
    return this._sheet.width / this._cellWidth;
  }

  private _checkSheet(): void {
    if (this._cellWidth === 0) panic("Actor has no sheet; call setSheet first");
  }
}
