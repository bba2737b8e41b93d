// Turns Tiled's XML into the shape of its JSON, so that one set of schemas checks both.
import { XmlElement } from "@rgrove/parse-xml";

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

export function asJson(element: XmlElement): object {
  const { name, attributes } = element;
  const all = (tag: string) => childrenOf(element, tag).map(asJson);
  const within = (outer: string, tag: string) =>
    childrenOf(element, outer).flatMap((child) => childrenOf(child, tag).map(asJson));
  const layers = () =>
    childrenOf(element)
      .filter((child) => LAYER_TYPES.has(child.name))
      .map(asJson);
  const common = { ...attributes, ...imageOf(element), properties: within("properties", "property") };
  switch (name) {
    case "map":
      return { ...common, tilesets: all("tileset"), layers: layers() };
    case "template":
      return { tileset: all("tileset")[0], object: all("object")[0] };
    case "tileset":
      return { ...common, tiles: all("tile"), tileoffset: all("tileoffset")[0] };
    case "tile":
      return { ...common, animation: within("animation", "frame"), objectgroup: all("objectgroup")[0] };
    case "object":
      return { ...common, ...shapeOf(element) };
    case "property":
      // Text of several lines is the element's content.
      return { ...attributes, value: attributes.value || element.text };
    default:
      return {
        ...common,
        type: LAYER_TYPES.get(name),
        layers: layers(),
        objects: all("object"),
        ...dataOf(element),
      };
  }
}

function childrenOf(element: XmlElement, name?: string): XmlElement[] {
  const all = element.children.filter((child) => child instanceof XmlElement);
  return name ? all.filter((child) => child.name === name) : all;
}

function imageOf(element: XmlElement): object {
  const [image] = childrenOf(element, "image");
  if (!image) return {};
  const { source = "", trans } = image.attributes;
  return { image: source, imagedata: image.text.trim(), transparentcolor: trans };
}

/** An object's shape is a child, such as `<ellipse/>` or `<polygon points="0,0 8,0 8,8"/>`. */
function shapeOf(object: XmlElement): object {
  const shapes = childrenOf(object).filter(({ name }) => name !== "properties");
  const pointsOf = (written: string) =>
    (written.match(/\S+/g) ?? []).map((pair) => {
      const [x, y = ""] = pair.split(",");
      return { x, y };
    });
  return Object.fromEntries(
    shapes.map(({ name, attributes }) => [
      name,
      name.startsWith("poly") ? pointsOf(attributes.points ?? "") : true,
    ]),
  );
}

function dataOf(layer: XmlElement): object {
  const [data] = childrenOf(layer, "data");
  if (!data) return {};
  const { encoding, compression } = data.attributes;
  const cellsOf = (element: XmlElement) => {
    if (!encoding) return childrenOf(element, "tile").map(({ attributes }) => Number(attributes.gid ?? 0));
    const text = element.text.trim();
    if (encoding !== "csv" || text === "") return text || [];
    return text.split(",").map((field) => (/^\s*\d+\s*$/.test(field) ? Number(field) : field));
  };
  const chunks = childrenOf(data, "chunk").map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(data) }) };
}
