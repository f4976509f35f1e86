import { Component, type FunctionComponent } from "preact";

function sameValues<Props extends object>(before: Props, now: Props): boolean {
  return (Object.keys({ ...before, ...now }) as (keyof Props)[]).every(
    (name) => before[name] === now[name],
  );
}

/**
 * A component that its parent redraws only when its props differ. The one in `preact/compat` would
 * bring React's ways with events and attributes to the whole page.
 */
export function memo<Props extends object>(
  Inner: FunctionComponent<Props>,
  same: (before: Props, now: Props) => boolean = sameValues,
) {
  return class extends Component<Props> {
    override shouldComponentUpdate(next: Props): boolean {
      return !same(this.props, next);
    }

    render() {
      return <Inner {...this.props} />;
    }
  };
}
