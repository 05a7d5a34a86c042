// The tag in React's TSX. Where React is not installed, this declares nothing.

type Board = HTMLElementTagNameMap["gempin-chart"];

type Props = { [Name in "code" | "game" | "hints"]?: Board[Name] | null } & {
  [Type in "gempin-move" | "gempin-solved" | "gempin-cue" as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => void;
} & { "no-help"?: boolean };

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      // @ts-ignore These names are unknown where React is not installed.
      "gempin-chart": DetailedHTMLProps<HTMLAttributes<Board>, Board> & Props;
    }
  }
}

export {};
