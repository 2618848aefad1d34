import type * as RDF from '@rdfjs/types';

class DefaultGraph implements RDF.DefaultGraph {
  readonly termType = 'DefaultGraph';
  readonly value = '';

  equals(other: RDF.Term | null | undefined): boolean {
    return other?.termType === 'DefaultGraph';
  }
}

class Quad implements RDF.Quad {
  readonly termType = 'Quad';
  readonly value = '';
  readonly subject: RDF.Quad_Subject;
  readonly predicate: RDF.Quad_Predicate;
  readonly object: RDF.Quad_Object;
  readonly graph: RDF.Quad_Graph;

  constructor(
    subject: RDF.Quad_Subject,
    predicate: RDF.Quad_Predicate,
    object: RDF.Quad_Object,
    graph: RDF.Quad_Graph,
  ) {
    this.subject = subject;
    this.predicate = predicate;
    this.object = object;
    this.graph = graph;
  }

  equals(other: RDF.Term | null | undefined): boolean {
    return (
      other?.termType === 'Quad' &&
      this.subject.equals(other.subject) &&
      this.predicate.equals(other.predicate) &&
      this.object.equals(other.object) &&
      this.graph.equals(other.graph)
    );
  }
}

const DEFAULT_GRAPH = new DefaultGraph();

/** The default graph. */
export function defaultGraph(): RDF.DefaultGraph {
  return DEFAULT_GRAPH;
}

/** A statement, in the default graph unless another is given. */
export function quad(
  subject: RDF.Quad_Subject,
  predicate: RDF.Quad_Predicate,
  object: RDF.Quad_Object,
  graph: RDF.Quad_Graph = DEFAULT_GRAPH,
): RDF.Quad {
  return new Quad(subject, predicate, object, graph);
}
