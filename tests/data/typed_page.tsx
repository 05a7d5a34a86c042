// A React page, for the type checker alone.

import type { Game } from "gempin";
import "gempin/element";

export const Page = ({ game }: { game: Game | null }) => (
  <gempin-chart code="g4_14yap8dy0fbb" game={game} no-help ongempin-solved={({ detail }) => detail.log.length} />
);

// @ts-expect-error A code is text.
export const Wrong = () => <gempin-chart code={4} />;
