from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import blocks
from accounts.api import shapes
from accounts.authentication import signed_in
from accounts.inputs import NewBlock
from accounts.profile import block_entry
from core.api.endpoints import read_body, read_query
from core.api.paging import PageQuery, newest_first


class Blocks(APIView):
    @extend_schema(operation_id="list_blocks", parameters=[PageQuery], responses=shapes.BlockPage)
    def get(self, request: Request) -> Response:
        """The accounts that I have blocked, latest first.

        Problems: `invalid`.
        """
        mine = signed_in(request).blocks.select_related("blocked")
        page = newest_first(mine, "created_at", **read_query(request, PageQuery))
        return Response(page.of([block_entry(block) for block in page.items]))

    @extend_schema(
        operation_id="block", request=NewBlock, responses={200: shapes.Block, 201: shapes.Block}
    )
    def post(self, request: Request) -> Response:
        """Keep an account from inviting me or joining my games. 200 if it was blocked already.

        Problems: `invalid`, `not_found`, `too_many_blocks`.
        """
        block, is_new = blocks.block(signed_in(request), **read_body(request, NewBlock))
        return Response(block_entry(block), 201 if is_new else 200)


class OneBlock(APIView):
    @extend_schema(operation_id="unblock", responses={204: None})
    def delete(self, request: Request, user_id: str) -> Response:
        """Lift a block. Repeating it succeeds."""
        blocks.unblock(signed_in(request), user_id)
        return Response(status=204)
