// A field of an @unmanaged class that starts as a `reserve` call lies inside each record, and is not an address:
//
//   scores: IntArray<u16> = IntArray.reserve<u16>(10);
//
// Records are zeroed, copied and loaded from the store as plain bytes, so nothing could set up such a container's
// header. It is written whenever the field is used instead.
import * as as from "assemblyscript";
import { ADVICE } from "./advice.js";
import type { BuildTime, Reservation } from "./build-time.js";
import type { ReportingCompiler } from "./reporting-compiler.js";
import { calleeOf, declarationOf, fieldsOf, withoutParentheses } from "./resolved.js";
import { isReserve } from "./sdk-names.js";
import { SDK } from "./sources.js";

const WORD = 4;
const OFFSETOF = "~lib/builtins/offsetof";

export class EmbeddedFields {
  /** Each field goes by its name in the source, which its getter and setter share. */
  private readonly fields = new Map<as.Node, { reservation: Reservation; property: as.Property }>();
  private readonly laidOut = new Set<as.Class>();
  private readonly underWay = new Set<as.Class>();

  constructor(
    private readonly compiler: ReportingCompiler,
    private readonly buildTime: BuildTime,
  ) {}

  /** While classes are laid out, no file has been compiled yet. */
  get isLayingOut(): boolean {
    return this.underWay.size > 0;
  }

  /** Moves fields apart to make room. This must come before any code that uses their offsets. */
  layOutClasses(): void {
    const { program, resolver } = this.compiler;
    const classes = [...program.elementsByName.values()]
      .filter((element) => element instanceof as.ClassPrototype)
      .filter(
        (prototype) =>
          prototype.hasDecorator(as.DecoratorFlags.Unmanaged) && !prototype.is(as.CommonFlags.Generic),
      )
      .filter(({ declaration, file }) =>
        (declaration as as.ClassDeclaration).members.some((member) => isEmbedded(member, file)),
      )
      .flatMap((prototype) => resolver.resolveClass(prototype, null) ?? []);
    for (const record of classes) this.layOut(record);
    for (const record of classes) for (const subclass of record.extenders ?? []) this.layOut(subclass);
  }

  /** A field's size may depend on the size of another class, which must then be laid out first. */
  prepareFor(expression: as.Expression): void {
    const { currentFlow: flow, resolver } = this.compiler;
    if (!this.isLayingOut || !(expression instanceof as.CallExpression)) return;
    const [typeNode] = expression.typeArguments ?? [];
    if (!typeNode) return;
    const typeArguments = new Map(flow.contextualTypeArguments);
    const record = resolver.resolveType(typeNode, flow, flow.sourceFunction, typeArguments)?.getClass();
    if (!record) return;
    if (!this.isUnderWay(record)) this.layOut(record);
    else if (calleeOf(expression, flow) === OFFSETOF) this.compiler.refuse(ADVICE.embeddedInItself);
  }

  /** What the field was reserved as, if it lies inside its record. */
  reservationOf(field: as.Property): Reservation | undefined {
    return this.fields.get(field.identifierNode)?.reservation;
  }

  /** The code for a call of an embedded field's getter or setter; null for any other call. */
  compileAccess(accessor: as.Function, record: as.ExpressionRef): as.ExpressionRef | null {
    const field = this.fields.get(accessor.identifierNode);
    if (!field) return null;
    if (accessor.is(as.CommonFlags.Set)) {
      this.compiler.refuse(ADVICE.embeddedAssigned);
      return null;
    }
    const { module, currentFlow } = this.compiler;
    const { type, memoryOffset } = field.property;
    const address = module.binary(as.BinaryOp.AddI32, record, module.i32(memoryOffset));
    this.compiler.currentType = type;
    if (field.reservation.header.every((word) => word === 0)) return address;
    const { index } = currentFlow.getTempLocal(as.Type.i32);
    const start = () => module.local_get(index, as.TypeRef.I32);
    // Only text has a header of 16-bit numbers. The second is its length, which must be kept.
    const bytes = type.getClass()?.internalName.startsWith(`${SDK}containers/`) ? WORD : 2;
    const stores = field.reservation.header.flatMap((word, i) =>
      word === 0 ? [] : module.store(bytes, start(), module.i32(word), as.TypeRef.I32, i * WORD),
    );
    return module.block(null, [module.local_set(index, address, false), ...stores, start()], as.TypeRef.I32);
  }

  private layOut(record: as.Class): void {
    if (this.laidOut.has(record) || !record.hasDecorator(as.DecoratorFlags.Unmanaged)) return;
    this.underWay.add(record);
    if (record.base && !this.underWay.has(record.base)) this.layOut(record.base);
    let offset = record.base?.nextMemoryOffset ?? 0;
    for (const field of fieldsOf(record).filter(({ parent }) => parent === record)) {
      const inherited = record.base && fieldsOf(record.base).find(({ name }) => name === field.name);
      const bytes = this.measure(field);
      const alignment = bytes === null ? field.type.byteSize : WORD;
      field.memoryOffset = inherited ? inherited.memoryOffset : Math.ceil(offset / alignment) * alignment;
      if (!inherited) offset = field.memoryOffset + (bytes ?? field.type.byteSize);
      else if (bytes !== null) this.compiler.refuse(ADVICE.embeddedAgain, field.identifierNode.range);
    }
    record.nextMemoryOffset = offset;
    this.underWay.delete(record);
    this.laidOut.add(record);
  }

  /** The size of an embedded field; null for another. */
  private measure(property: as.Property): number | null {
    const declaration = property.prototype.fieldDeclaration;
    const own = property.type.getClass();
    if (
      !declaration ||
      !isEmbedded(declaration, property.file) ||
      property.parent.is(as.CommonFlags.GenericContext)
    )
      return null;
    for (const held of [own, own?.typeArguments?.[0]?.getClass()]) {
      if (!held) continue;
      if (!this.isUnderWay(held)) this.layOut(held);
      else {
        this.compiler.refuse(ADVICE.embeddedInItself, declaration.name.range);
        return null;
      }
    }
    const reservation = this.buildTime.measure(property);
    if (reservation) this.fields.set(declaration.name, { reservation, property });
    return reservation?.bytes ?? null;
  }

  private isUnderWay(record: as.Class): boolean {
    return this.underWay.has(record) || (record.base !== null && this.isUnderWay(record.base));
  }
}

function isEmbedded(member: as.Node, file: as.File): boolean {
  if (!(member instanceof as.FieldDeclaration) || member.is(as.CommonFlags.Static)) return false;
  const call = member.initializer && withoutParentheses(member.initializer);
  return (
    call instanceof as.CallExpression && isReserve(declarationOf(call.expression, file.startFunction.flow))
  );
}
