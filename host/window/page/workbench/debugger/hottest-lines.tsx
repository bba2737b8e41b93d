import { formatCount, percent } from "../../../../base/numbers.js";
import { formatPlace } from "../../../../debug/place.js";
import { type LineRanking, MARGIN_FRAMES } from "../../../debug-replies.js";
import { Section } from "../../controls.js";
import { List } from "../../list.js";
import { SourceLink } from "./links.js";

export function HottestLines({ ranking }: { ranking: LineRanking | null }) {
  if (!ranking) return null;
  return (
    <Section title="Hottest lines" aside={`cycles a frame, over ${MARGIN_FRAMES} frames`}>
      <List class="hottest hottest-lines">
        {ranking.lines.map(({ place, function: name, caller, cycles }) => (
          <li
            key={formatPlace(place) ?? name}
            class="row"
            style={{ "--fill": `${(100 * cycles) / ranking.total}%` }}
          >
            <code>
              <SourceLink place={place} /> <span class="path">{name}</span>
              {caller && (
                <span class="path">
                  , from <SourceLink place={caller} />
                </span>
              )}
            </code>
            <span>{formatCount(cycles)}</span>
            <b>{percent(cycles, ranking.total)}</b>
          </li>
        ))}
      </List>
    </Section>
  );
}
