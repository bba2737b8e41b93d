#![no_std]
use core::hint::black_box;

#[derive(Clone, Copy)]
pub enum Shape { Dot, Line(u8), Rect { w: u16, h: u16 } }
pub enum Colour { Red, Green = 5 }
pub struct World {
    shapes: [Shape; 3],
    name: &'static str,
    colour: Colour,
    next: Option<&'static u32>,
    count: Option<u16>,
    pair: (u8, i64),
    letter: char,
    data: &'static [u16],
}

static mut WORLD: World = World {
    shapes: [Shape::Dot, Shape::Line(3), Shape::Rect { w: 1, h: 2 }],
    name: "größe",
    colour: Colour::Green,
    next: Some(&7),
    count: None,
    pair: (1, -5),
    letter: 'é',
    data: &[1, 2, 3],
};

#[inline(never)]
fn größe(data: &[u16], factor: u32) -> u32 {
    data.iter().fold(0, |sum: u32, item| {
        (sum * factor).wrapping_add(*item as u32)
    })
}

#[no_mangle]
pub unsafe extern "C" fn tick() {
    let world = &mut *black_box(&raw mut WORLD);
    world.count = Some(größe(world.data, black_box(10)) as u16);
}

#[no_mangle]
pub unsafe extern "C" fn crash(index: usize) -> u16 {
    (*black_box(&raw const WORLD)).data[index]
}

#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
